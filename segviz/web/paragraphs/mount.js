// Mounts either picture as a Streamlit component. Streamlit calls this again whenever the data or
// the theme change.
export default function ({ parentElement, data, setTriggerValue }) {
  const state = (parentElement.segviz ??= {});
  state.ask = (asked) => setTriggerValue("asked", asked);
  if (!state.picture) {
    state.picture = data.kind === "path"
      ? new BestPath((asked) => state.ask(asked))
      : new Contest();
    parentElement.append(state.picture.element);
  }
  state.picture.show(data);
}
