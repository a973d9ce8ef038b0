import json

import pytest
from playwright.sync_api import expect

from tests.support.deals import best_line
from tests.support.tools import eventually

pytestmark = pytest.mark.slow

LINE = best_line("saratoga")


def tap_socket(visitor, outgoing):
    """Passes each frame from the page through `outgoing`, which returns the frames to send on."""

    def route(page_side):
        server = page_side.connect_to_server()
        page_side.on_message(
            lambda text: [server.send(json.dumps(f)) for f in outgoing(json.loads(text))]
        )

    visitor.page.route_web_socket("**/ws/**", route)


def test_cards_move_and_frames_are_pipelined_before_any_reply(visit):
    visitor, held = visit(), []
    tap_socket(visitor, lambda frame: held.append(frame) or [])
    visitor.open("/play/saratoga/1").page.wait_for_timeout(500)
    visitor.play(LINE[:3])
    assert visitor.board()["foundations"]["C"] == 2
    eventually(lambda: visitor.board() and len(held) >= 3)
    assert [(frame["version"], frame["moves"]) for frame in held[:3]] == [
        (n, [m]) for n, m in enumerate(LINE[:3])
    ]


def test_without_sockets_play_goes_over_http(visit):
    visitor = visit()
    visitor.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    visitor.open("/play/saratoga/1").play(LINE[:12])
    assert visitor.settled()["line"] == LINE[:12]
    expect(visitor.page.locator("#connection-state")).to_be_hidden()


def test_play_goes_on_through_an_outage_and_a_reload(visit, relay):
    visitor = visit(url=relay.url, service_workers="allow").open("/play/saratoga/1")
    page = visitor.page
    visitor.play(LINE[:3])
    visitor.settled()
    page.evaluate("navigator.serviceWorker.ready")
    eventually(
        lambda: page.evaluate("caches.match(location.href, {ignoreVary: true}).then(Boolean)")
    )
    relay.cut()
    visitor.play(LINE[3:8])
    expect(page.locator("#connection-state")).to_contain_text("Reconnecting")
    page.reload()
    visitor.await_cards().play(LINE[8:12])
    visitor.click("Undo")
    expect(page.locator("#moves")).to_have_text("11")
    relay.mend()
    attempt = visitor.settled()
    assert (attempt["line"], attempt["version"]) == (LINE[:11], 13)
    expect(page.locator("#connection-state")).to_be_hidden()


def test_the_heartbeat_notices_a_silent_socket_and_the_board_resyncs(visit, relay):
    visitor = visit(url=relay.url)
    visitor.page.clock.install()
    visitor.open("/play/saratoga/1").move("draw")
    visitor.settled()
    eventually(relay.silence_sockets)
    visitor.api("POST", f"/attempts/{visitor.attempt_id}/moves", {"version": 1, "moves": ["6C-3"]})
    for _ in ("until the ping", "until its answer is overdue"):
        visitor.page.clock.fast_forward(6000)
    expect(visitor.page.locator("#moves")).to_have_text("2")
    assert visitor.settled()["line"] == ["draw", "6C-3"]


def test_a_draw_whose_reply_is_lost_is_drawn_once(visit, relay):
    visitor = visit(url=relay.url)
    visitor.page.clock.install()
    visitor.open("/play/saratoga/1")
    eventually(lambda: relay.silence_sockets(replies_only=True))
    visitor.play(["draw", "draw"])
    visitor.page.clock.fast_forward(6000)
    assert visitor.settled()["line"] == ["draw", "draw"]


def test_a_refusal_with_later_moves_in_flight_leaves_the_servers_board(visit):
    visitor, held = visit(), []

    def spoil_the_second(frame):
        if frame["type"] != "moves" or len(held) == 4:
            return [frame]
        held.append({**frame, "moves": ["KC-F"]} if len(held) == 1 else frame)
        return held if len(held) == 4 else []

    tap_socket(visitor, spoil_the_second)
    visitor.open("/play/saratoga/1").page.wait_for_timeout(500)
    visitor.play(LINE[:4])
    expect(visitor.page.locator("#toast")).to_contain_text("cannot move")
    assert visitor.settled()["line"] == LINE[:1]
    visitor.play(LINE[1:3])
    assert visitor.settled()["line"] == LINE[:3]
