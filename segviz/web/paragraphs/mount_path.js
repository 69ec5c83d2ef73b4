// The picture of the decoder as a Streamlit component; see ui/paragraphs/playing.py.

/** @import { Component } from "../shell/component.js" */
/** @import { PathData } from "./best_path.js" */
import { kept } from "../shell/component.js";
import { BestPath } from "./best_path.js";

/** @param {Component<PathData>} component */
export default function (component) {
  const { parentElement, data: [data] } = component;
  const picture = kept(component, () => new BestPath(data));
  if (!picture.element.parentNode) parentElement.append(picture.element);
  picture.ask = (trial) => component.setTriggerValue("asked", trial);
  picture.show(data);
}
