// Small helpers. Users' text enters the page only as text nodes, never as markup.

/** Make an element. `properties.style` may hold custom properties; "aria-…" are attributes. */
function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "style") {
      for (const [key, setting] of Object.entries(value)) element.style.setProperty(key, setting);
    } else if (name.startsWith("on")) {
      // As a property, a handler that happens to return false would swallow its event.
      element.addEventListener(name.slice(2), value);
    } else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children);
  return element;
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The inverse of `pack` in browser.py. */
function unpack(base64, Type = Int32Array) {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return new Type(bytes.buffer);
}

/** The first index below `count` at which `isPast` holds, or `count`. */
function firstIndex(count, isPast) {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

function clock(seconds) {
  const pad = (number) => String(Math.floor(number)).padStart(2, "0");
  const rest = `${pad((seconds % 3600) / 60)}:${pad(seconds % 60)}`;
  return seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${rest}` : rest.replace(/^0/, "");
}

function withOpacity(color, opacity) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return `rgba(${red},${green},${blue},${opacity.toFixed(3)})`;
}

function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** Escape users' text for a Plotly label, as `escape` in palette.py does. */
function escapeLabel(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function button(label, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, label);
}

/** A row of buttons of which one is pressed. Each choice is {value, label, color?}. */
function choiceButtons(choices, chosen, onChoose) {
  return choices.map(({ value, label, color }) =>
    button(label, () => onChoose(value), {
      className: color ? "sv-chip sv-swatch" : "sv-chip",
      style: color ? { "--color": color } : {},
      "aria-pressed": value === chosen,
    })
  );
}

/** Replace an element's children, and keep the keyboard's focus on the same-named button. */
function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.textContent;
  element.replaceChildren(...children);
  if (!focused) return;
  const twin = [...element.querySelectorAll("button")].find((b) => b.textContent === focused);
  twin?.focus({ preventScroll: true });
}

/** What to call a segment. Earlier steps of the ascent have no titles, and go by keywords. */
function nameOf({ title, automatic, keywords }, most = keywords.length) {
  return title || automatic || keywords.slice(0, most).join(", ");
}

/** The keywords that go beside a segment's name, unless they are its name. */
function keywordsBeside({ title, automatic, keywords }) {
  return title || automatic ? keywords.join(", ") : "";
}

/** Make `elements` the children, leaving in place those that already are. */
function reconcile(parent, elements) {
  const wanted = new Set(elements);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const element of elements) {
    if (element === next) next = next.nextElementSibling;
    else parent.insertBefore(element, next);
  }
}

/** At most `length` characters of a text's start, or of its end. */
function shortened(text, length, keepsEnd = false) {
  const characters = [...text];
  if (characters.length <= length) return text;
  const kept = (keepsEnd ? characters.slice(-length) : characters.slice(0, length)).join("");
  return keepsEnd ? `…${kept}` : `${kept}…`;
}

function remarksOn({ note, tags }) {
  return [...tags.filter(Boolean).map((tag) => `#${tag}`), note].join(" ").trim();
}

/** Size and clear a canvas, and return its context, which then counts in CSS pixels. */
function penFor(canvas, width, height, scale = devicePixelRatio) {
  const [across, down] = [width, height].map((size) => Math.round(size * scale));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  }
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(scale, scale);
  pen.textBaseline = "middle";
  return pen;
}

/** Read a choice that this browser keeps, or set it. A browser may refuse to keep any. */
function stored(name, value) {
  try {
    if (value) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

function wantsLessMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
