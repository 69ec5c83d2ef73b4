// A board's place as the end of an address. People read it, so it counts from 1.

/** @import { Place } from "../lessons/board.js" */

/** @param {Place} place */
export function fragmentOf({ track, frame }) {
  return `#track=${track + 1}&frame=${frame + 1}`;
}

/** @param {string} fragment @returns {Place | undefined} */
export function placeIn(fragment) {
  const found = fragment.match(/^#track=(\d+)&frame=(\d+)/);
  return found ? { track: Number(found[1]) - 1, frame: Number(found[2]) - 1 } : undefined;
}
