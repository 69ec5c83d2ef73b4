// The editor's box sends its text only when it is left. This keeps a text that is still being typed.

const BOX = '[class*="st-key-learn-text-"]';
const KEY = "segviz.lesson-draft";

function leaveEditor() {
  const box = document.querySelector(`${BOX} textarea`);
  if (box instanceof HTMLElement) box.blur();
}

/** The page may be gone before the box has sent its text, so the tab holds it for the next page. */
function keepDraft() {
  const box = document.activeElement;
  const lesson = box?.closest(BOX)?.className.match(/st-key-learn-text-(\w+)/)?.[1];
  // The box of a long text is empty, and must not replace it.
  if (!lesson || !(box instanceof HTMLTextAreaElement) || !box.value) return;
  sessionStorage.setItem(KEY, JSON.stringify({ lesson, text: box.value }));
  leaveEditor();
}

/** @returns {{lesson: string, text: string} | null} */
export function takeDraft() {
  const draft = sessionStorage.getItem(KEY);
  sessionStorage.removeItem(KEY);
  return JSON.parse(draft ?? "null");
}

addEventListener("keydown", ({ key }) => key === "Escape" && leaveEditor(), true);
addEventListener("popstate", leaveEditor, true);
addEventListener("beforeunload", keepDraft);
