// Carries one part of the viewer's data. Streamlit resends a component's data whole on any change,
// so the text, the fit and the outline travel apart. Plotly can start loading before any of them.
export default function ({ data: [{ name, part }] }) {
  const shared = (window.segviz ??= {});
  if (name === "plotly") {
    shared.plotly ??= new Promise((resolve, reject) => {
      const onload = () => resolve(window.Plotly);
      const onerror = () => reject(new Error("The charts did not load. Reload the page."));
      const script = document.createElement("script");
      document.head.append(Object.assign(script, { src: part, onload, onerror }));
    });
    shared.onPlotly?.(shared.plotly);
  } else {
    (shared.parts ??= {})[name] = part;
    shared.onPart?.();
  }
}
