"""What axe finds in the way of a visitor with a disability."""

from tests.browser.harness import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
BARRIERS = """async () => {
  const found = await axe.run(".stMain", { resultTypes: ["violations"] });
  const serious = found.violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.map(({ id, nodes }) => [id, nodes[0].html]);
}"""


def assert_no_barriers(page):
    """By axe, where scripts/check.py has installed it."""
    if AXE.exists():
        page.add_script_tag(path=AXE)
        barriers = page.evaluate(BARRIERS)
        assert not barriers, barriers
