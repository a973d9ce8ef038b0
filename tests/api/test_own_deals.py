import re

import pytest

from faceup_engine.dealing import deal
from faceup_engine.variants import GAMES
from faceup_engine.views import view
from games.models import Deal
from tests.support.deals import BAKERS, best_line, first_seed


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("form", ["text", "solvitaire"])
def test_an_exported_deal_can_be_pasted_back_and_won(bot, game, form):
    seed = first_seed(game)
    exported = bot.send("GET", f"/deals/{game}/0{seed}/layout?format={form}")
    assert f'filename="{game}-{seed}.' in exported["Content-Disposition"]
    assert not Deal.objects.exists()
    attempt = bot.start(game, layout="\ufeff" + exported.text.replace("\n", "\r\n"))
    shown = view(GAMES[game], deal(GAMES[game], seed))
    assert (attempt["board"], attempt["seed"]) == (shown.to_json(), None)
    won = bot.move(attempt, *best_line(game))
    for path in (f"/attempts/{won['id']}", f"/replays/{won['replay']}"):
        assert bot.send("GET", f"{path}/layout?format={form}").text == exported.text
    bot.start(game, layout=exported.text)
    assert Deal.objects.count() == 1


def test_a_terminals_colours_are_passed_over(bot):
    board = deal(BAKERS, "1")
    coloured = re.sub(r"(\w[DH])", "\x1b[1;31m\\1\x1b[m\x1b[K", board.to_text())
    assert bot.start("bakers-dozen", layout=coloured)["board"] == board.to_json()


@pytest.mark.parametrize(
    ("spoil", "line", "complaint"),
    [
        (lambda rows: [rows[0], rows[1][:-3], *rows[2:]], 2, "needs 4 cards, and has 3"),
        (lambda rows: ["", "", *rows[:-1], rows[0]], 15, "appears twice"),
        (lambda rows: [*rows[:2], "\0", *rows[2:]], 3, "is not a card"),
        (
            lambda rows: [row.encode("utf-16").decode(errors="replace") for row in rows],
            None,
            "UTF-16",
        ),
        (lambda rows: [""], None, "no columns"),
        (lambda rows: rows * 200, None, "at most 16 KiB"),
    ],
)
def test_a_bad_layout_is_named_with_its_line(bot, spoil, line, complaint):
    layout = "\n".join(spoil(deal(BAKERS, "1").to_text().splitlines()))
    error = bot.refused("POST", "/attempts", {"game": "bakers-dozen", "layout": layout})
    assert (error["status"], error["code"], error["line"]) == (400, "bad_layout", line)
    assert complaint in error["message"]
    assert not Deal.objects.exists()
