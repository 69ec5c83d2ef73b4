// The reader alone, as a Streamlit component; see ui/shell/reading.py.

/** @import { Highlight, Source } from "../channel/protocol.d.ts" */
/** @import { Component } from "../shell/component.js" */
/** @import { Mark } from "./typesetter.js" */
import { kept } from "../shell/component.js";
import { Reader } from "./reader.js";

/**
 * @typedef {object} Data
 * @property {Source} source
 * @property {Mark[]} marks
 * @property {Highlight[]} highlights
 * @property {[number, number] | null} within
 * @property {number | null} selected
 * @property {number | null} scrollTo
 * @property {boolean} clickable
 * @property {number} height
 */

/** @param {Component<Data>} component */
export default function (component) {
  const { parentElement, data: [data] } = component;
  const state = kept(component, () => ({
    reader: new Reader(data.clickable ? () => {} : null),
    last: /** @type {Data | null} */ (null),
  }));
  const { reader, last } = state;
  if (!last) parentElement.append(reader.element);
  reader.onGap &&= (gap) => component.setTriggerValue("gap", gap);
  reader.element.classList.add("sv-framed");
  reader.element.style.maxHeight = `${data.height}px`;
  reader.highlights = data.highlights;
  reader.show(data.source, data.marks, data.within);
  const isNewText = data.source.id !== last?.source.id;
  if (data.scrollTo !== null && (isNewText || data.scrollTo !== last?.scrollTo)) {
    reader.scrollTo(data.scrollTo, data.height * 0.35);
  }
  if (isNewText || data.selected !== last?.selected) reader.select(data.selected);
  state.last = data;
}
