// Stepping through the suggested titles with ↓ and ↑.

/**
 * The titles form a ring that begins with the person's own, so that stepping never loses it.
 * @param {string[]} titles The suggestions.
 * @param {string} shown What the field holds now.
 * @param {string} own What it held before the first step.
 * @param {number} by 1 or -1.
 * @returns {{title: string, own: string}}
 */
export function stepped(titles, shown, own, by) {
  const place = titles.indexOf(shown) + 1;
  const ring = [place ? own : shown, ...titles];
  return { title: ring[(place + by + ring.length) % ring.length], own: ring[0] };
}
