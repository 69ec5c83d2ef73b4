// Opens the viewer's Effect while a slider of the sidebar is dragged, which Streamlit itself
// reports only on release. Sliders are known by the classes that their keys give them.

const DIAL_CLASS = /st-key-settings-(d\d|count\d|minutes\d|alpha_value)\b/;
const HOLD_MILLISECONDS = 500;
const LINGER_MILLISECONDS = 900;

/** `ask(name | null)` starts and ends the server's work, whose parts come to `receive`. */
function watchDials(effect, ask) {
  const listening = new AbortController();
  let pressed = null;
  let open = null;
  let asked = null;
  let latest = null;
  let timer = null;

  const dialAt = (target) => {
    const box = target.closest?.('[class*="st-key-settings-"]');
    const name = box?.className.match(DIAL_CLASS)?.[1];
    return name && { name, box, moves: 0 };
  };
  const position = (dial) => dial.box.querySelector("input[type=range]")?.ariaValueText;
  const draw = () =>
    effect.show(open && latest?.name === open.name ? latest : null, open && position(open));
  const thumb = new MutationObserver(draw);
  const later = (action, milliseconds) => (timer ??= setTimeout(action, milliseconds));
  const stay = () => (timer = clearTimeout(timer));

  // Any message ends the server's run, so this waits for the fit that a release has started.
  const callOff = () => {
    if (!asked || open) return;
    if (latest?.at === position(asked) || !asked.box.isConnected) ask(asked = null);
  };
  const show = (dial) => {
    stay();
    if (dial && dial.name !== asked?.name) ask((asked = dial).name);
    open = dial;
    thumb.disconnect();
    if (open) thumb.observe(open.box, { subtree: true, attributeFilter: ["aria-valuetext"] });
    callOff();
    draw();
  };

  const on = (type, listener) =>
    document.addEventListener(type, listener, { capture: true, signal: listening.signal });
  on("pointerdown", ({ target }) => {
    pressed = !target.closest("label") && dialAt(target);
    if (open?.name !== pressed?.name) show(null);
    stay();
    if (pressed) later(() => show(pressed), HOLD_MILLISECONDS);
  });
  on("pointermove", (event) => {
    if (pressed) return ++pressed.moves === 2 && show(pressed); // One move may be a shaky click.
    if (!open) return;
    if (dialAt(event.target)?.name === open.name || effect.holds(event)) stay();
    else later(() => show(null), LINGER_MILLISECONDS);
  });
  for (const type of ["pointerup", "pointercancel"]) on(type, () => pressed &&= (stay(), null));
  on("keyup", ({ key, target }) => {
    const dial = target.matches?.("input[type=range]") && dialAt(target);
    if (dial && key === "Enter") show(open ? null : dial);
    else if (open) show(key !== "Escape" && dial?.name === open.name ? dial : null);
  });

  return {
    receive(part) {
      if (part === latest || (!part && asked)) return;
      latest = part;
      if (part && !asked) ask(null); // Asked for by a viewer that has since gone.
      callOff();
      draw();
    },
    close: () => listening.abort(),
  };
}
