// The pyramid's own menus: the number of levels, and behind one button all that is rarely changed.

/** @import { Child } from "../vendor/preact.d.ts" */
/** @import { Viewer } from "../viewer/viewer.js" */
import { action, disclosure } from "../common/controls.js";
import { h } from "../vendor/preact.js";
import { savePicture } from "./picture.js";

/** @param {string} name @param {Child} control */
function row(name, control) {
  return control && [h("span", null, name), h("div", null, control)];
}

/** @param {Viewer} viewer */
export function options(viewer) {
  const { stage, reading, text } = viewer;
  const controls = viewer.abilities && viewer.controls; // A file has only its sliders.
  const { sliders, overlays, zoom, map } = stage;
  const isModel = reading.mode === "model";
  const hasMap = isModel && stage.showsMap;
  const zooming = [
    action("Zoom in", "Or drag across the picture", () => zoom.scale(0.5)),
    action("Zoom out", "", () => zoom.scale(2), { "aria-disabled": !zoom.range }),
    action("Save picture", "As a PNG", () => savePicture(viewer)),
  ];
  return h(
    "div",
    { class: "sv-menus" },
    controls && sliders.levelMenu(controls),
    disclosure("Display", "How the picture and the text are shown", "sv-options", [
      row("Lengths in", controls && sliders.unitMenu(controls)),
      row("Marks", isModel && overlays.menu()),
      row("Tint", hasMap && text.tintMenu()),
      row("Map", hasMap && map.wordBox()),
      row("Text", controls && sliders.paragraphSwitch(controls)),
      row("Picture", zooming),
    ]),
  );
}
