// The picture of training as a Streamlit component; see ui/paragraphs/playing.py.

/** @import { Component } from "../shell/component.js" */
/** @import { TrainingData } from "./violations.js" */
import { kept } from "../shell/component.js";
import { Violations } from "./violations.js";

/** @param {Component<TrainingData>} component */
export default function (component) {
  const { parentElement, data: [data] } = component;
  const picture = kept(component, () => new Violations(data));
  if (!picture.element.parentNode) parentElement.append(picture.element);
  picture.show(data);
}
