// Small parts that Preact draws.

/** @import { Child } from "../vendor/preact.d.ts" */
import { h } from "../vendor/preact.js";

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick */
export function button(label, onclick, properties = {}) {
  return h("button", { type: "button", onclick, ...properties }, label);
}

/**
 * A button that is only words, with a tip.
 * @param {Child} label @param {string} title @param {() => unknown} onclick
 */
export function action(label, title, onclick, properties = {}) {
  return button(label, onclick, { class: "sv-action", title, ...properties });
}

/** @template Value @typedef {{value: Value, label: string, color?: string}} Choice */

/**
 * A row of buttons of which one is pressed.
 * @template Value
 * @param {Choice<Value>[]} choices @param {Value} chosen @param {(value: Value) => unknown} onChoose
 */
export function chips(choices, chosen, onChoose) {
  return choices.map(({ value, label, color }) =>
    button(label, () => onChoose(value), {
      key: label,
      class: color ? "sv-chip sv-swatch" : "sv-chip",
      style: { "--color": color },
      "aria-pressed": value === chosen,
    })
  );
}

/**
 * @template Value
 * @param {string} name @param {Choice<Value>[]} choices @param {Value} chosen
 * @param {(value: Value) => unknown} onChoose
 */
export function menu(name, choices, chosen, onChoose) {
  return h(
    "select",
    {
      "aria-label": name,
      title: name,
      value: String(chosen),
      onchange: ({ currentTarget }) => onChoose(choices[currentTarget.selectedIndex].value),
    },
    choices.map(({ value, label }) => h("option", { value: String(value) }, label)),
  );
}

/** @param {string} label @param {boolean} checked @param {(isOn: boolean) => unknown} onChange */
export function checkbox(label, checked, onChange, title = "") {
  const box = h("input", {
    type: "checkbox",
    checked,
    onchange: ({ currentTarget }) => onChange(currentTarget.checked),
  });
  return h("label", { key: label, class: "sv-checkbox", title }, box, label);
}

/**
 * A button that opens a floating box. `closeDisclosures` shuts it.
 * @param {string} label @param {string} title @param {string} className @param {Child} content
 */
export function disclosure(label, title, className, content) {
  const name = label.length > 1 ? label : title;
  return h(
    "details",
    { key: label },
    h("summary", { class: "sv-action", "aria-label": name, title }, label),
    h("div", { class: `sv-floating ${className}` }, content),
  );
}

/** Shut them at Escape, or at a press elsewhere. @param {Element} root @param {Event} event */
export function closeDisclosures(root, event) {
  const isEscape = event instanceof KeyboardEvent && event.key === "Escape";
  for (const box of root.querySelectorAll("details")) {
    const isInside = event.composedPath().includes(box);
    if (isEscape || (!isInside && event.type === "pointerdown")) box.open = false;
    if (isEscape && isInside) box.querySelector("summary")?.focus();
  }
}

/** @param {string} text */
export function hint(text) {
  return h("p", { class: "sv-hint" }, text);
}

/**
 * A place in Preact's tree for an element that draws itself.
 * @param {Element} element
 */
export function embedded(element, className = "sv-embedded") {
  return h("div", {
    key: className,
    class: className,
    ref: (place) => place && element.parentElement !== place && place.replaceChildren(element),
  });
}
