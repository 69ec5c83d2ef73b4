// Arrays and ranges.

/**
 * The inverse of `pack` in figures/browser.py, for bytes.
 * @param {string} base64
 */
export function unpackBytes(base64) {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** @param {string} base64 */
export function unpack(base64) {
  return new Int32Array(unpackBytes(base64).buffer);
}

/**
 * The first index below `count` at which `isPast` holds, or `count`.
 * @param {number} count @param {(index: number) => boolean} isPast
 */
export function firstIndex(count, isPast) {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** @param {number[]} values */
export function indexOfGreatest(values) {
  return values.indexOf(Math.max(...values));
}
