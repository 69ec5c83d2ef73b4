// Mounts the Viewer as a Streamlit component. Streamlit calls this again whenever the theme
// changes. The data come through messenger.js, which sets up `window.segviz`.
export default async function ({ parentElement, data: [{ key, explains }], setStateValue }) {
  const state = (parentElement.segviz ??= {});
  const shared = (window.segviz ??= {});
  state.send = setStateValue;
  const plotly = await (shared.plotly ?? new Promise((ready) => (shared.onPlotly = ready)));
  if (!state.viewer) {
    // A repeated value would start a run that the server cannot tell is the viewer's; see widgets.py.
    const sent = {};
    const send = (name, value) => {
      if (sent[name] === JSON.stringify(value)) return;
      sent[name] = JSON.stringify(value);
      state.send(name, value);
    };
    const ask = (place) =>
      send("question", place && { ...place, text: state.viewer.analysis.source.id });
    state.viewer = new Viewer(parentElement, plotly, explains ? ask : null, send);
    if (explains) state.dials = watchDials(state.viewer.effect, (name) => send("dial", name));
  }
  const { viewer } = state;

  shared.onPart = async () => {
    state.dials?.receive(shared.parts?.effect);
    if (viewer.press.ended) await viewer.press.ended;
    const { parts = {} } = shared;
    const { reply } = parts;
    viewer.runs.receive(parts.run);
    const isWhole = ["text", "fit", "outline"].every((name) =>
      parts[name]?.id === reply?.ids[name]
    );
    if (!isWhole || reply?.key !== key || reply === state.reply || !parentElement.isConnected) {
      return;
    }
    state.reply = reply;
    const { top } = viewer.element.getBoundingClientRect();
    const scrolled = parentElement.closest("section")?.scrollTop ?? 0;
    viewer.element.style.setProperty("--top", `${top + scrolled}px`);
    viewer.show(parts);
    viewer.explain(reply.explanation);
  };
  shared.onPart();
  const { text } = viewer.theme;
  if (viewer.analysis && state.textColor && state.textColor !== text) viewer.draw();
  state.textColor = text;
  // Streamlit also cleans up after a call that a newer one has overtaken, with the viewer in use.
  return () => {
    if (parentElement.isConnected) return;
    viewer.close();
    state.dials?.close();
    // The next viewer must wait for a reply of its own, or it would show an outdated outline.
    if (shared.parts?.reply === state.reply) delete shared.parts.reply;
  };
}
