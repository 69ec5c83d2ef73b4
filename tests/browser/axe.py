"""What axe-core finds wrong with a page: `assert faults(app.page) == []`."""

from axe_playwright_python.base import AXE_SCRIPT

GRAVE = ("serious", "critical")

# Colours are read as they stand, so whatever is fading in has to finish first.
_RUN = """async () => {
  const roots = [document];
  for (const root of roots) {
    for (const { shadowRoot } of root.querySelectorAll("*")) if (shadowRoot) roots.push(shadowRoot);
  }
  for (const animation of roots.flatMap((root) => root.getAnimations())) {
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
  return (await axe.run({ resultTypes: ["violations"] })).violations;
}"""


def faults(page):
    """Return a line for each serious or critical fault, under all of axe-core's default rules."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return [
        f"{rule['id']}: {node['target']} {node['html'][:200]} {node['failureSummary']}"
        for rule in page.evaluate(_RUN)
        for node in rule["nodes"]
        if node["impact"] in GRAVE
    ]
