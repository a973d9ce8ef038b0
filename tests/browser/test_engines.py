"""A newcomer's daily in the two engines that the other browser tests do not use."""

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from faceup_engine import GAMES, Board, play_line, view
from pages import assets
from tests.browser import engines
from tests.browser.driver import READ_BOARD, places_of
from tests.support.deals import winning_line
from tests.support.tools import eventually

pytestmark = pytest.mark.slow

# In the index strip, which is all that shows of a covered card. Null until every card has landed.
POINT = """if (document.querySelector("#board .turning")) return null;
const box = document.querySelector(arguments[0]).getBoundingClientRect();
const isMoving = document.getAnimations().some((each) => each.effect.target.matches(".card"));
return isMoving ? null : [box.x + box.width / 2, box.y + box.width * 0.2].map(Math.round);"""
COLOURS = """const style = getComputedStyle(document.querySelector('#board [data-card="AH"] svg'));
return [style.color, style.backgroundColor];"""
# Of a card's two sides, the one that is turned away has no width.
WRONG_SIDE_UP = """return [...document.querySelectorAll("#board .card")].filter((card) => {
  const [face, back] = [...card.children].map((side) => side.getBoundingClientRect().width > 1);
  return face === back || face !== Boolean(card.dataset.card);
}).length;"""
HEARTS = {
    "light": ["rgb(200, 30, 44)", "rgb(255, 254, 250)"],
    "dark": ["rgb(187, 24, 38)", "rgb(235, 232, 223)"],
}


class Player:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.textContent", selector)

    def board(self):
        return self.run(f"return ({READ_BOARD})()")

    def await_table(self):
        eventually(
            lambda: self.run("return document.querySelector('#board').dataset.pending") == "0"
        )

    def on_server(self):
        return self.driver.execute_async_script(
            """const { attempt } = document.querySelector("#board").dataset;
            fetch(`/api/v1/attempts/${attempt}`).then((reply) => reply.json()).then(arguments[0]);"""
        )

    def send(self, moves):
        """As from another device."""
        attempt = self.on_server()
        self.driver.execute_async_script(
            """const [base, id, body, done] = arguments;
            import(`${base}/js/lib/api.js`)
              .then(({ api }) => api("POST", `/attempts/${id}/moves`, body)).then(done);""",
            f"/static/{assets.VERSION}",
            attempt["id"],
            {"version": attempt["version"], "moves": moves},
        )

    def move(self, move, by_dragging=False):
        points = [
            eventually(lambda place=place: self.run(POINT, f"#board {place}"))
            for place in places_of(move)
        ]
        actions = ActionChains(self.driver, duration=0).w3c_actions
        mouse = actions.pointer_action
        if by_dragging:
            halfway = [sum(pair) // 2 for pair in zip(*points, strict=True)]
            mouse.move_to_location(*points[0]).pointer_down().move_to_location(*halfway)
            mouse.move_to_location(*points[1]).pointer_up()
        else:
            for point in points:
                mouse.move_to_location(*point).pointer_down().pointer_up()
        before = self.text("#moves")
        actions.perform()
        eventually(lambda: self.text("#moves") != before)


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def engine(request):
    with getattr(engines, request.param)() as running:
        running.set_window_size(800, 700)
        yield running


@pytest.fixture
def driver(engine, site):
    """A browser takes long to start, so each test is a new guest in the same one."""
    yield engine
    engine.get(f"{site.url}/offline")
    engine.execute_script("localStorage.clear()")
    engine.delete_all_cookies()


def test_a_daily_is_won_with_a_drag_and_a_reload(driver, site):
    game, player = "bakers-dozen" if driver.name == "firefox" else "saratoga", Player(driver)
    driver.get(f"{site.url}/daily/{game}")
    eventually(driver.find_element(By.ID, "start").is_displayed)
    driver.find_element(By.ID, "start").click()
    player.await_table()
    for theme, colours in HEARTS.items():
        player.run("document.documentElement.dataset.theme = arguments[0]", theme)
        assert player.run(COLOURS) == colours

    line = winning_line(game, player.board())
    for move in line[:10]:
        player.move(move, by_dragging=move != "draw")
    assert set(line[:10]) != {"draw"}
    board = player.board()
    driver.refresh()
    player.await_table()
    assert (player.board(), player.on_server()["line"]) == (board, line[:10])

    player.send(line[10:-4])
    player.run("document.dispatchEvent(new Event('visibilitychange'))")
    eventually(lambda: player.text("#moves") == str(len(line) - 4))
    for move in line[-4:]:
        if sum(player.board()["foundations"].values()) < 52:
            player.move(move)
    eventually(lambda: "day streak" in player.text("#result-streak"))
    assert driver.find_element(By.ID, "result-title").is_displayed()
    won = player.on_server()
    assert (won["status"], won["first"], won["board"]) == ("won", True, player.board())


def test_hidden_cards_turn_up_and_are_remembered_through_undo_and_a_reload(driver, site):
    game, player = GAMES["klondike"], Player(driver)
    driver.get(f"{site.url}/daily/klondike")
    eventually(driver.find_element(By.ID, "start").is_displayed)
    driver.find_element(By.ID, "start").click()
    player.await_table()
    attempt = player.on_server()["id"]
    start = Board.from_json(site.call("dealt_board_of", attempt))
    line = site.call("winning_line_of", attempt)

    def assert_shows(moves):
        player.await_table()
        seen = view(game, play_line(game, start, moves)).to_json()
        del seen["face_down"]
        assert player.board() == seen
        eventually(lambda: player.run(WRONG_SIDE_UP) == 0)

    assert_shows([])
    for index, move in enumerate(line[:12]):
        player.move(move, by_dragging=move != "draw" and index % 2)
    assert_shows(line[:12])
    driver.find_element(By.ID, "restart").click()
    assert_shows([])
    driver.refresh()
    player.await_table()
    for _ in line[:12]:
        driver.find_element(By.ID, "redo").click()
    assert_shows(line[:12])

    player.send(line[12:-1])
    driver.refresh()
    eventually(lambda: player.text("#moves") == str(len(line) - 1))
    assert_shows(line[:-1])
    player.move(line[-1])
    eventually(driver.find_element(By.ID, "result-title").is_displayed)
    assert player.on_server()["status"] == "won"
