// The page's URL, which the browser writes for Streamlit and for the viewer alike.

/**
 * Set some parameters, and leave out those that are null. Nothing happens if they are so already.
 * @param {Record<string, string | null>} parameters
 * @param {{isNewEntry: boolean, keepsOthers: boolean}} options
 */
export function writeAddress(parameters, { isNewEntry, keepsOthers }) {
  const before = new URLSearchParams(location.search);
  // Streamlit reads embed…, and the viewer mode. Neither is the page's to write.
  const isKept = (/** @type {string} */ name) => keepsOthers || /^(embed|mode$)/.test(name);
  const after = new URLSearchParams([...before].filter(([name]) => isKept(name)));
  for (const [name, value] of Object.entries(parameters)) {
    if (value === null) after.delete(name);
    else after.set(name, value);
  }
  const spelt = (/** @type {URLSearchParams} */ all) => [...all].sort().join("&");
  if (spelt(before) === spelt(after)) return;
  const query = String(after).replaceAll("%2C", ",");
  const url = location.pathname + (query && `?${query}`);
  if (isNewEntry) history.pushState(history.state, "", url);
  else history.replaceState(history.state, "", url);
}
