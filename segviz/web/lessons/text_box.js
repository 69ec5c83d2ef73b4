// Escape closes the popover before its box has sent what was typed. Leaving the box sends it.
export default function () {
  const shared = (window.segviz ??= {});
  shared.leaveBox ??= ({ key, target }) => {
    if (key === "Escape" && target.matches('[class*="st-key-learn-text-"] textarea')) target.blur();
  };
  addEventListener("keydown", shared.leaveBox, true); // Adding the same listener again does nothing.
}
