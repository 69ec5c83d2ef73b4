// Completing the tag that is being typed.

const MOST_OFFERED = 8;

/**
 * Return the known tags that the last one typed could become, each with the field as it then reads.
 * @param {string} typed Tags with commas. @param {string[]} known
 */
export function completions(typed, known) {
  const parts = typed.split(",").map((part) => part.trim());
  const start = (parts.at(-1) ?? "").toLowerCase();
  const done = parts.slice(0, -1).filter(Boolean);
  return [...new Set(known)]
    .filter((tag) => tag.toLowerCase().startsWith(start) && !parts.includes(tag))
    .slice(0, MOST_OFFERED)
    .map((tag) => ({ tag, text: `${[...done, tag].join(", ")}, ` }));
}
