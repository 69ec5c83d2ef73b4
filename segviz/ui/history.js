// Makes one gesture one entry of the browser's history, and tells address.py of Back and Forward.
// Streamlit adds an entry whenever the path or the parameters change, so two or three for a click.

function pushOncePerGesture() {
  let hasActed = false;
  const note = (event) => {
    // The click that ends a drag, and a key that is held down, belong to a gesture already begun.
    if (!event.repeat && !(event.type === "click" && event.detail)) hasActed = true;
  };
  for (const type of ["pointerdown", "keydown", "click", "change", "drop"]) {
    addEventListener(type, note, true);
  }
  addEventListener("popstate", () => (hasActed = false));
  const push = history.pushState;
  history.pushState = (...entry) => {
    (hasActed ? push : history.replaceState).apply(history, entry);
    hasActed = false;
  };
}

/** Return whether Streamlit completed the address of this load before this script had arrived. */
function hasPushedOnLoad() {
  const loaded = performance.getEntriesByType("navigation")[0]?.name;
  const previous = window.navigation?.entries()[navigation.currentEntry?.index - 1];
  return loaded !== location.href && previous?.sameDocument && previous.url === loaded;
}

function markReturns() {
  // An entry cannot be removed, so step back from a needless one. The server completes the address.
  let isOwnStep = hasPushedOnLoad() && !navigator.userActivation?.hasBeenActive;
  if (isOwnStep) history.back();
  addEventListener("popstate", (event) => {
    if (event.isTrusted && !isOwnStep) {
      const url = new URL(location.href);
      url.searchParams.set("returned", event.timeStamp);
      history.replaceState(history.state, "", url);
      // Streamlit has already read the URL. The run that this starts overtakes that one.
      dispatchEvent(new PopStateEvent("popstate"));
    }
    isOwnStep = false;
  });
}

export default function () {
  const shared = (window.segviz ??= {});
  if (shared.watchesHistory) return;
  shared.watchesHistory = true;
  markReturns();
  pushOncePerGesture();
}
