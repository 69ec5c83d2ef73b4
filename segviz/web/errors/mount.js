// The table of errors as a Streamlit component; see ui/compare/error_table.py.

/** @import { Component } from "../shell/component.js" */
/** @import { Page } from "./table.js" */
import { kept } from "../shell/component.js";
import { ErrorTable } from "./table.js";

/** @param {Component<Page>} component */
export default function (component) {
  const { parentElement, data: [page] } = component;
  const table = kept(component, () => new ErrorTable(page));
  table.send = (message) => component.setStateValue("message", message);
  if (!table.element.isConnected) parentElement.append(table.element);
  table.update(page);
}
