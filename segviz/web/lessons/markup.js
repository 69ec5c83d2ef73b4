// Turns the markup that Python has drawn into Preact's tree. Preact then changes only what differs
// between two frames, so nothing flickers and moves can glide.

/** @import { Child } from "../vendor/preact.d.ts" */
import { make } from "../common/dom.js";
import { trainingPicture } from "../paragraphs/training.js";
import { pyramid } from "../pyramid/pyramid.js";
import { h } from "../vendor/preact.js";

/**
 * The reader's text in it is already escaped, by learn/markup.py.
 * @param {string} markup
 */
export function parsed(markup) {
  return childrenOf(make("div", { innerHTML: markup }));
}

/** @param {Element} parent @returns {Child[]} */
function childrenOf(parent) {
  return [...parent.childNodes].map((node) => {
    if (!(node instanceof Element)) return node.textContent;
    const name = /** @type {keyof HTMLElementTagNameMap} */ (node.localName);
    const attributes = Object.fromEntries([...node.attributes].map((a) => [a.name, a.value]));
    return h(name, attributes, contentOf(node));
  });
}

/** Two pictures are the other pages' own, and Python only lists their data. @param {Element} node */
function contentOf(node) {
  if (node.matches(".pyramid")) return pyramidOf(node);
  return node.matches(".training") ? trainingOf(node) : childrenOf(node);
}

/**
 * The first child holds the run, and the second is the lesson's own panel.
 * @param {Element} holder
 */
function trainingOf(holder) {
  const run = JSON.parse(holder.children[0].getAttribute("data-run") ?? "");
  const step = Number(holder.getAttribute("data-step"));
  return trainingPicture(run, { step, chosen: 0, unit: "updates", panel: childrenOf(holder)[1] });
}

/**
 * Draw the rows that `pyramid` in learn/shapes.py has listed.
 * @param {Element} list
 */
function pyramidOf(list) {
  const rows = [...list.children].map((row) => {
    const { name = "", color = "" } = /** @type {HTMLElement} */ (row).dataset;
    const bars = [...row.children].map((bar) => {
      const { start, end } = /** @type {HTMLElement} */ (bar).dataset;
      return { start: Number(start), end: Number(end), label: childrenOf(bar) };
    });
    return { name, head: h("div", { class: "name" }, name), color: `var(--${color})`, bars };
  });
  // A lesson has few bars, so none is too narrow for its label.
  const view = { from: 0, to: rows[0].bars[0].end, width: Infinity };
  return pyramid(rows, view, { glides: true });
}
