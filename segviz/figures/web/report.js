// Mounts the Viewer in the offline report, with the explanations that the report carries.
const data = JSON.parse(document.getElementById("analysis").textContent);
const UNEXPLAINED =
  "<p>This report explains boundaries only, and in a long text the coarsest first.</p>";

function explain(place) {
  const known = place && data.explanations[`${place.level} ${place.gap}`];
  const missing = { html: UNEXPLAINED, highlights: [] };
  viewer.explain(place && { ...place, text: data.text.source.id, ...(known ?? missing) });
}

const viewer = new Viewer(
  document.querySelector("main"),
  window.Plotly,
  data.explanations && explain,
);
if (data.run) {
  viewer.runs.kinds = ["cold"];
  viewer.runs.ask = ({ number }) => viewer.runs.receive({ ...data.run, number });
}
viewer.show(data);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => viewer.draw());
