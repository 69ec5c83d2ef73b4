// Writes the URL at the end of a run, or tells the server of one that it has not seen; see
// ui/shell/address.py.

/** @import { Component } from "./component.js" */
import { kept } from "./component.js";
import { writeAddress } from "./url.js";

const CONNECTION = "data-test-connection-state";

/** Its `arrival` names the one that the server has yet to answer. */
const marks = document.documentElement.dataset;

/**
 * @typedef {object} Written
 * @property {Record<string, string>} parameters
 * @property {boolean} isArrival
 * @property {string} text
 * @property {string} answers The last arrival that the server was told of.
 */

/** @param {Component<Written | Record<string, never>>} component */
export default function (component) {
  const [data] = component.data;
  if ("parameters" in data) write(/** @type {Written} */ (data));
  else kept(component, () => watch(component)).component = component;
}

/** @param {Written} written */
function write({ parameters, isArrival, text, answers }) {
  // A run from before Back was pressed would write the old address again, and end Forward.
  if (marks.arrival && marks.arrival !== answers) return;
  writeAddress(parameters, { isNewEntry: !isArrival, keepsOthers: false });
  history.replaceState({ text }, "");
  delete marks.arrival;
}

/** @param {Component<unknown>} component */
function watch(component) {
  const state = { component };
  const tell = (/** @type {boolean} */ isReturn) => {
    if (!state.component.parentElement.isConnected) return;
    const [query, text] = [location.search, history.state?.text ?? ""];
    const id = marks.arrival = String(Math.random());
    state.component.setTriggerValue("arrival", { id, query, text, isReturn });
  };
  addEventListener("popstate", () => tell(true));
  // Once the person has moved on, an arrival that Streamlit dropped must hold up nothing.
  addEventListener("pointerdown", () => delete marks.arrival);
  // A restarted server has a new visit, which must learn where this tab is before the next click.
  const app = document.querySelector(`[${CONNECTION}]`);
  const observer = new MutationObserver(() => {
    if (app?.getAttribute(CONNECTION) === "CONNECTED") tell(false);
  });
  if (app) observer.observe(app, { attributeFilter: [CONNECTION] });
  return state;
}
