from tests.support.tools import ROOT, require

_SOURCE = ROOT / "node_modules/axe-core/axe.min.js"
_RUN = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""


def serious_findings(page):
    require(_SOURCE.exists(), "axe-core (npm ci)")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_SOURCE.read_text())
    return page.evaluate(_RUN)


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert serious_findings(page) == []
