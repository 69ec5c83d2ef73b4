// Small phrases, spelt as core/wording.py spells them.

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} seconds */
export function clock(seconds) {
  const pad = (/** @type {number} */ number) => String(Math.floor(number)).padStart(2, "0");
  const rest = `${pad((seconds % 3600) / 60)}:${pad(seconds % 60)}`;
  return seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${rest}` : rest.replace(/^0/, "");
}

/** @param {string} text */
export function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** @param {number} share */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** @param {number} value */
export function signed(value, digits = 1) {
  return `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(digits)}`;
}

/**
 * At most `length` characters of a text's start, or of its end.
 * @param {string} text @param {number} length
 */
export function shortened(text, length, keepsEnd = false) {
  const characters = [...text];
  if (characters.length <= length) return text;
  const kept = (keepsEnd ? characters.slice(-length) : characters.slice(0, length)).join("");
  return keepsEnd ? `…${kept}` : `${kept}…`;
}
