// What anywidget runs in a notebook's page: a frame for the viewer; see notebook/widget.py.
// A document of its own keeps the two apart in their styles, keys, formulas and Plotly.

/** @import { Model } from "../channel/widget.js" */
import { WidgetChannel } from "../channel/widget.js";
import { make } from "../common/dom.js";

/**
 * @typedef {object} Host What viewer/notebook.js finds on its frame, as `segviz`.
 * @property {string} text The id of the text.
 * @property {() => WidgetChannel} channel
 */

const BOX = {
  "box-sizing": "border-box",
  height: "640px",
  "min-height": "300px",
  "padding-bottom": "8px",
  border: "1px solid rgb(138 145 158 / 28%)",
  "border-radius": "8px",
  overflow: "hidden",
  resize: "vertical",
};
const WAITING = "The viewer is waiting for its kernel. If the kernel was restarted, run this " +
  "cell again. If it is idle, reload the page.";

/** @param {{model: Model, el: HTMLElement}} view */
export default function ({ model, el }) {
  const text = model.get("_text");
  const frame = make("iframe", {
    title: "segviz viewer",
    srcdoc: model.get("_page"),
    style: { display: "block", width: "100%", height: "100%", border: "0" },
  });
  const box = make("div", { style: BOX, hidden: true }, frame);
  const waiting = make("p", { style: { opacity: "0.7" } }, WAITING);
  const hiding = make("style");
  const show = (/** @type {boolean} */ isLive) => {
    [box.hidden, waiting.hidden] = [!isLive, isLive];
    hiding.textContent = isLive ? `.segviz-still-${text} { display: none }` : "";
    followTheme();
  };
  const followTheme = () => {
    const [red, green, blue] = getComputedStyle(el).color.match(/[\d.]+/g)?.map(Number) ?? [];
    const scheme = red + green + blue > 384 ? "dark" : "light";
    frame.style.colorScheme = scheme;
    frame.contentWindow?.dispatchEvent(new CustomEvent("theme", { detail: scheme }));
  };

  /** @type {WidgetChannel | undefined} */
  let channel;
  /** @type {Host} */
  const segviz = {
    text,
    // The frame loads again whenever its cell is moved.
    channel() {
      channel?.close();
      return channel = new WidgetChannel(model, show);
    },
  };
  Object.assign(frame, { segviz });
  el.append(hiding, waiting, box);

  // Each kind of notebook marks its theme on one of these, in its own way.
  const observer = new MutationObserver(followTheme);
  for (const each of [document.documentElement, document.body]) {
    observer.observe(each, { attributes: true });
  }
  // A press elsewhere shuts the viewer's menus, and sends a correction that the next cell may need.
  const pressed = () => frame.contentWindow?.dispatchEvent(new PointerEvent("pointerdown"));
  addEventListener("pointerdown", pressed, true);
  return () => {
    removeEventListener("pointerdown", pressed, true);
    observer.disconnect();
    channel?.close();
  };
}
