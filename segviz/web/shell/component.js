// What Streamlit gives to a component, and a home for what must outlast its calls.

/**
 * Streamlit calls a component again whenever its data or the theme change.
 * @template Data
 * @typedef {object} Component
 * @property {HTMLElement | ShadowRoot} parentElement
 * @property {[Data]} data
 * @property {(name: string, value: unknown) => void} setTriggerValue
 * @property {(name: string, value: unknown) => void} setStateValue
 */

/**
 * Return this component's one object of some kind, made on its first call.
 * @template Kept
 * @param {{parentElement: object}} component @param {() => Kept} create @returns {Kept}
 */
export function kept({ parentElement }, create) {
  return (/** @type {{segviz?: Kept}} */ (parentElement).segviz ??= create());
}
