"""The pure function that makes one state of two tabs' states."""

from pages import assets

MERGE = """async ([base, pairs]) => {
  const { merge, lineOf } = await import(`${base}/js/play/merge.js`);
  return pairs.map(([mine, theirs]) => merge(mine, theirs, false))
    .map(({ merged, discarded }) => [lineOf(merged).join(""), discarded?.join("") ?? null]);
}"""


def state(confirmed, pending):
    """Each letter is a move."""
    known = {"status": "playing", "version": len(confirmed), "line": [*confirmed], "elapsed_ms": 0}
    return {"confirmed": known, "pending": [*pending], "clockZero": 0}


def test_both_tabs_reach_one_line_and_name_any_that_gave_way(visit):
    cases = [
        (state("a", "b"), state("a", "bc"), ["abc", None]),
        (state("a", "bc"), state("ab", ""), ["abc", None]),
        (state("a", "b"), state("a", "cd"), ["acd", "ab"]),
        (state("a", "b"), state("a", "c"), ["ac", "ab"]),
        (state("a", "bcd"), state("ax", "y"), ["axy", "abcd"]),
    ]
    pairs = [pair for one, other, _ in cases for pair in ((one, other), (other, one))]
    page = visit().page
    page.goto("/offline")
    merged = page.evaluate(MERGE, [f"/static/{assets.VERSION}", pairs])
    assert merged == [expected for *_, expected in cases for _ in range(2)]
