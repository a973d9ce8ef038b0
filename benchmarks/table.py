"""Measures the table in Chromium: what a first visit loads, and how soon a card moves.

python -m benchmarks.table --latency-ms 300
"""

import argparse
import statistics
from collections import Counter

from playwright.sync_api import Browser, Request, sync_playwright

from faceup_engine.variants import GAMES
from tests.browser.driver import DESKTOP, QUIET_FLAGS, Visitor
from tests.support.deals import best_line
from tests.support.relay import Relay
from tests.support.site import Site
from tests.support.tools import chromium

_MOVES = 30
_STRAGGLERS_MS = 3000
# From the next release of the button: the first frame in which the card is away from its place,
# the first in which a card beneath has begun to turn, and when the server has confirmed the move.
_WATCH = """(name) => {
  const board = document.getElementById("board");
  const card = board.querySelector(`[data-card="${name}"]`);
  const before = getComputedStyle(card).transform;
  window.watched = new Promise((done) => addEventListener("pointerup", async ({ timeStamp }) => {
    const seen = {};
    for (let frame = 1; frame < 600 && !(seen.away && seen.confirmed_ms); frame += 1) {
      await new Promise(requestAnimationFrame);
      if (getComputedStyle(card).transform !== before) seen.away ??= frame;
      if (board.querySelector(".turning .back")?.getAnimations().length) seen.turning ??= frame;
      if (frame === 1) seen.frame_ms = performance.now() - timeStamp;
      if (board.dataset.pending === "0") seen.confirmed_ms ??= performance.now() - timeStamp;
    }
    done(seen);
  }, { once: true }));
}"""


def weigh(browser: Browser, url: str, game: str) -> None:
    visitor = Visitor.arrive(browser, url, DESKTOP, service_workers="block")
    requests: list[Request] = []
    visitor.page.on("requestfinished", lambda request: requests.append(request))
    visitor.open(f"/daily/{game}").page.wait_for_timeout(_STRAGGLERS_MS)
    sizes = [request.sizes() for request in requests]
    bodies = sum(size["responseBodySize"] for size in sizes)
    total = bodies + sum(size["responseHeadersSize"] for size in sizes)
    print(f"/daily/{game}: {len(sizes)} requests, {total:,} bytes ({bodies:,} without headers)")
    visitor.page.context.close()


def time_moves(browser: Browser, url: str, game: str) -> None:
    visitor = Visitor.arrive(browser, url, DESKTOP, reduced_motion="no-preference")
    visitor.open(f"/play/{game}/1")
    samples = []
    for move in best_line(game):
        if len(samples) == _MOVES:
            break
        if move == "draw":
            visitor.move(move)
            visitor.settled()
            continue
        card, target = move.split("-")
        visitor.press(visitor.card(card))
        visitor.page.evaluate(_WATCH, card)
        visitor.press(visitor.top_of(card[1] if target == "F" else target))
        samples.append(visitor.page.evaluate("window.watched"))
    print(GAMES[game].name)
    for key, event in (
        ("away", "The card had left its place"),
        ("turning", "A new one was turning"),
    ):
        frames = Counter(sample[key] for sample in samples if key in sample)
        for frame, count in sorted(frames.items()):
            print(f"{event} in frame {frame}: {count} of {frames.total()} moves")
    for key, event in (("frame_ms", "the first frame"), ("confirmed_ms", "the server's reply")):
        times = [sample[key] for sample in samples]
        print(f"To {event}: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the table's weight and its response.")
    parser.add_argument("--latency-ms", type=int, default=300, help="of a round trip")
    one_way = parser.parse_args().latency_ms / 2000
    with Site() as site, Relay(site.port, one_way) as relay, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET_FLAGS)
        for game in GAMES:
            weigh(browser, site.url, game)
        for game in ("bakers-dozen", "klondike"):
            time_moves(browser, relay.url, game)


if __name__ == "__main__":
    main()
