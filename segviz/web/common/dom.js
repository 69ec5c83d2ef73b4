// Elements and canvases made by hand. Users' text enters them only as text, never as markup.

/**
 * Make an element. `properties.style` may hold custom properties; "aria-…" are attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} properties @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "style") {
      for (const [key, setting] of Object.entries(value)) element.style.setProperty(key, setting);
    } else if (name.startsWith("on")) {
      // As a property, a handler that happens to return false would swallow its event.
      element.addEventListener(name.slice(2), value);
    } else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else Object.assign(element, { [name]: value });
  }
  element.append(...children);
  return element;
}

/**
 * The nearest element around an event's target that matches.
 * @param {Event} event @param {string} selector @returns {HTMLElement | null}
 */
export function closest({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/** Scroll a list, and not the page, until one of its entries shows. @param {Element} entry */
export function scrollListTo(entry) {
  const list = entry.closest(".sv-pane");
  if (!list || entry.matches(":hover")) return; // It must stay under a second click.
  const [inner, outer] = [entry.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top + 30 || inner.bottom > outer.bottom) {
    list.scrollTop += inner.top - outer.top - outer.height / 3;
  }
}

/**
 * Size and clear a canvas, and return its context, which then counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height
 */
export function penFor(canvas, width, height, scale = devicePixelRatio) {
  const [across, down] = [width, height].map((size) => Math.round(size * scale));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  }
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.reset();
  pen.scale(scale, scale);
  pen.textBaseline = "middle";
  return pen;
}

/** @param {string} color "#RRGGBB" @param {number} opacity */
export function withOpacity(color, opacity) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return `rgba(${red},${green},${blue},${opacity.toFixed(3)})`;
}

/**
 * The page's colours and type at an element, for what CSS does not reach.
 * @param {Element} element
 */
export function themeOf(element) {
  const { color, backgroundColor, fontFamily } = getComputedStyle(element);
  const muted = color.replace(/^rgb\((.*)\)$/, "rgba($1, 0.7)");
  return { text: color, background: backgroundColor, muted, font: fontFamily };
}

export function wantsLessMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
