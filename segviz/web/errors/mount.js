// Mounts the table of errors as a Streamlit component. Streamlit calls this again with new data.
export default function ({ parentElement, data, setStateValue }) {
  const table = (parentElement.segviz ??= new ErrorTable());
  table.send = (message) => setStateValue("message", message);
  if (!table.element.isConnected) parentElement.append(table.element);
  table.update(data);
}
