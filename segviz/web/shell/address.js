// Writes the URL at the end of a run, or tells the server of one that it has not seen; see
// ui/shell/address.py.

/** @import { Component } from "./component.js" */
import { kept } from "./component.js";
import { writeAddress } from "./url.js";

const CONNECTION = "data-test-connection-state";

/** @typedef {{parameters?: Record<string, string>, isArrival?: boolean, text?: string}} Data */

/** @param {Component<Data>} component */
export default function (component) {
  const [{ parameters, isArrival, text }] = component.data;
  if (parameters) {
    writeAddress(parameters, { isNewEntry: !isArrival, keepsOthers: false });
    history.replaceState({ text }, "");
  } else {
    kept(component, () => watch(component)).component = component;
  }
}

/** @param {Component<unknown>} component */
function watch(component) {
  const state = { component };
  const tell = (/** @type {boolean} */ isReturn) => {
    if (!state.component.parentElement.isConnected) return;
    const text = history.state?.text ?? "";
    state.component.setTriggerValue("arrival", { query: location.search, isReturn, text });
  };
  addEventListener("popstate", () => tell(true));
  // A restarted server has a new visit, which must learn where this tab is before the next click.
  const app = document.querySelector(`[${CONNECTION}]`);
  const observer = new MutationObserver(() => {
    if (app?.getAttribute(CONNECTION) === "CONNECTED") tell(false);
  });
  if (app) observer.observe(app, { attributeFilter: [CONNECTION] });
  return state;
}
