"""Plays the table as a person does: with clicks, taps, drags and keys."""

import json
import subprocess
from shutil import which

from playwright.sync_api import expect

from faceup_engine import GAMES, Board, view
from tests.support.deals import winning_line
from tests.support.tools import eventually, require

# A name for the test's own site that, unlike localhost, could be given to a phone.
NETWORK_NAME = "cards.test"
QUIET_FLAGS = [
    f"--host-resolver-rules=MAP {NETWORK_NAME} 127.0.0.1",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    # Fewer processes to start for each visitor, and fewer messages between them.
    "--disable-site-isolation-trials",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
]
# A first search may have to compile the solver.
SOLVER_WAIT_MS = 180_000
_TOUCH = {"has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 360, "height": 640}, **_TOUCH}
SMALLEST_PHONE = {"viewport": {"width": 320, "height": 568}, **_TOUCH}
PHONE_SIDEWAYS = {"viewport": {"width": 844, "height": 390}, **_TOUCH}
TABLET = {"viewport": {"width": 820, "height": 1180}, **_TOUCH}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
DEVICES = {"phone": PHONE, "sideways": PHONE_SIDEWAYS, "tablet": TABLET, "desktop": DESKTOP}

READ_BOARD = """() => {
  const pile = (name) => [...document.querySelectorAll(`#board [data-pile="${name}"] .card`)]
    .map((card) => card.dataset.card ?? "??");
  const names = [...document.querySelectorAll("#board [data-pile]")].map((each) => each.dataset.pile);
  const cells = names.filter((name) => /^C\\d/.test(name)).map((name) => pile(name)[0] ?? null);
  return {
    tableau: names.filter(Number).map(pile),
    foundations: Object.fromEntries([..."CDHS"].map((suit) => [suit, pile(suit).length])),
    stock: pile("stock").reverse(),
    waste: pile("waste"),
    ...(cells.length && { cells }),
    ...(names.includes("reserve") && { reserve: pile("reserve") }),
  };
}"""
# Where to press for a move, in one round trip. Null once the game is won.
_POINTS = """async (selectors) => {
  while (document.querySelector("#board .turning")) await new Promise(requestAnimationFrame);
  if (document.querySelectorAll("#board :is([data-pile=C], [data-pile=D], [data-pile=H], [data-pile=S]) [data-card]").length === 52) return null;
  return selectors.map((selector) => document.querySelector(`#board ${selector}`).getBoundingClientRect())
    .map(({ x, y, width }) => [x + width / 2, y + width * 0.2]);
}"""
_CLICK_THRICE = """(button) => {
  addEventListener("beforeunload", () => setTimeout(() => button.click()), { once: true });
  button.click();
  button.click();
}"""
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def places_of(move):
    """Selectors for what is pressed to make the move."""
    if move == "draw":
        return [".slot.stock"]
    card, target = move.split("-")
    pile = card[1] if target == "F" else target
    return [f'[data-card="{card}"]', f'[data-pile="{pile}"] > :last-child']


def come_back_to(page):
    """As from another app. It spares the wait for the page's next look."""
    # Unlike evaluate, this survives a page that is reloading itself.
    page.wait_for_function("() => document.dispatchEvent(new Event('visibilitychange'))")
    return page


def scanned(page):
    """By a real decoder, from a picture of the whole window."""
    command = [require(which("zbarimg"), "zbarimg"), "--quiet", "--raw", "-"]
    return subprocess.run(command, input=page.screenshot(), capture_output=True).stdout.decode()


class Visitor:
    def __init__(self, page, site_url, is_touch):
        self.page, self.site_url, self.is_touch = page, site_url, is_touch
        self.problems = []
        page.on("pageerror", lambda error: self.problems.append(error.stack or str(error)))
        page.on("console", self._note_policy_report)

    @classmethod
    def arrive(cls, browser, url, device, settings=None, site_url=None, **options):
        """`site_url` is the way round a relay at `url`."""
        stored = [{"name": f"faceup:seen:{game}", "value": "true"} for game in GAMES]
        stored.append({"name": "faceup:settings", "value": json.dumps(settings or {})})
        state = {"origins": [{"origin": url, "localStorage": stored}]}
        # A service worker would fetch every file of the site again, for each visitor.
        usual = {"reduced_motion": "reduce", "service_workers": "block", "storage_state": state}
        options = {**usual, **device, **options}
        context = browser.new_context(base_url=url, **options)
        return cls(context.new_page(), site_url or url, device.get("has_touch", False))

    def _note_policy_report(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def another_tab(self):
        tab = Visitor(self.page.context.new_page(), self.site_url, self.is_touch)
        tab.problems = self.problems
        return tab

    def api(self, method, path, body=None):
        """Asks as this visitor, but from outside the page and its network conditions."""
        cookies = {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}
        headers = {"X-CSRFToken": cookies.get("faceup_csrf", "")}
        response = self.page.request.fetch(
            f"{self.site_url}/api/v1{path}", method=method, data=body, headers=headers
        )
        assert response.ok, response.text()
        return response.json()

    def await_solver(self, method, path):
        """The page's own question then comes from the cache, however busy the machine is."""

        def answer():
            reply = self.api(method, path)
            return "retry_after" not in reply and reply

        return eventually(answer, SOLVER_WAIT_MS / 1000)

    def next_frames(self):
        self.page.evaluate(_TWO_FRAMES)

    def download(self, link):
        with self.page.expect_download() as started:
            self.click(link, "link")
        return started.value.path().read_text()

    def open(self, path):
        self.page.goto(path)
        if path.startswith("/daily"):
            self.page.get_by_role("button", name="Start the clock").click()
        return self.await_cards()

    def await_cards(self):
        expect(self.page.locator("#board .card")).to_have_count(52)
        return self

    def open_at(self, game, seed, line):
        """A practice game with these moves already made."""
        self.page.request.get("/")
        self.api("POST", "/guests")
        attempt = self.api("POST", "/attempts", {"game": game, "seed": seed})
        if line:
            self.api("POST", f"/attempts/{attempt['id']}/moves", {"version": 0, "moves": line})
        return self.open(f"/play/{game}/{seed}")

    @property
    def attempt_id(self):
        return self.page.locator("#board").get_attribute("data-attempt")

    def on_server(self):
        return self.api("GET", f"/attempts/{self.attempt_id}")

    def board(self):
        return self.page.evaluate(READ_BOARD)

    def settled(self):
        """Waits until every move is acknowledged, and checks that both sides agree."""
        expect(self.page.locator("#board")).to_have_attribute("data-pending", "0")
        attempt = self.on_server()
        shown = view(GAMES[attempt["game"]], Board.from_json(attempt["board"])).to_json()
        assert self.board() == {part: shown[part] for part in shown.keys() - {"base", "face_down"}}
        return attempt

    def card(self, card):
        return self.page.locator(f'#board [data-card="{card}"]')

    def top_of(self, pile):
        if pile == "stock":
            return self.page.locator("#board .slot.stock")
        return self.page.locator(f'#board [data-pile="{pile}"] > :last-child')

    def point_on(self, locator):
        """In the index strip, which is all that shows of a covered card."""
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["width"] * 0.2

    def tap(self, x, y):
        (self.page.touchscreen.tap if self.is_touch else self.page.mouse.click)(x, y)

    def press(self, locator):
        self.tap(*self.point_on(locator))

    def move(self, move):
        self.play([move])

    def play(self, line, make_move=None):
        """Stops early if auto-finish takes over."""
        for move in line:
            points = self.page.evaluate(_POINTS, places_of(move))
            if points is None:
                break
            if make_move:
                make_move(move)
            else:
                for point in points:
                    self.tap(*point)

    def win(self, game):
        """For tests of what follows a win: all but the last move come from another device."""
        line = winning_line(game, self.on_server()["board"])
        self.api("POST", f"/attempts/{self.attempt_id}/moves", {"version": 0, "moves": line[:-1]})
        come_back_to(self.page)
        self.click("Finish")

    def drag(self, card, pile, off=(0, 0)):
        """`off` is how far the drop misses, in card widths and heights."""
        start, end = self.point_on(self.card(card)), self.point_on(self.top_of(pile))
        box = self.card(card).bounding_box()
        end = (end[0] + off[0] * box["width"], end[1] + off[1] * box["height"])
        if not self.is_touch:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=4)
            self.page.mouse.up()
            return
        session = self.page.context.new_cdp_session(self.page)
        halfway = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        for kind, points in (("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])):
            touches = [{"x": x, "y": y} for x, y in points]
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )

    def double_click(self, name):
        """Twice at once, and again when the first has been answered and the page is leaving."""
        button = self.page.get_by_role("button", name=name, exact=True)
        button.wait_for()
        self.page.wait_for_load_state()  # until then, a page's buttons have no scripts
        button.evaluate(_CLICK_THRICE)

    def attempts(self):
        return self.api("GET", "/attempts")["results"]

    def click(self, name, role="button"):
        self.page.mouse.move(0, 0)  # or two buttons in one place would get a double click
        self.page.get_by_role(role, name=name, exact=True).click()

    def submit(self, path, button, **fields):
        self.page.goto(path)
        for name, value in fields.items():
            self.page.locator(f'[name="{name}"]').fill(value)
        self.click(button)
