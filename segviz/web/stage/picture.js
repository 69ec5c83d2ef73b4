// The stage as a PNG. The browser draws a copy of it inside an SVG image.

/** @import { Viewer } from "../viewer/viewer.js" */
import { make, penFor, themeOf } from "../common/dom.js";

const MARGIN = 16;
const SCALE = 2;
const COLORS = ["--st-primary-color", "--st-background-color", "--st-text-color"];

/** @param {Viewer} viewer */
export async function savePicture({ element: root, stage: parts }) {
  parts.map.paint(SCALE);
  const stage = /** @type {HTMLElement} */ (root.querySelector(".sv-stage"));
  const copy = /** @type {HTMLElement} */ (stage.cloneNode(true));
  const map = stage.querySelector("canvas");
  const drawn = map && make("img", { src: map.toDataURL(), style: { width: map.style.width } });
  copy.querySelector("canvas")?.replaceWith(drawn ?? "");
  const unwanted = "button:not(.sv-mark), input, .sv-menus, .sv-footer, .sv-across, .sv-remarks";
  for (const each of copy.querySelectorAll(unwanted)) each.setAttribute("hidden", "");

  const footer = stage.querySelector(".sv-footer")?.clientHeight ?? 0;
  const [width, height] = [stage.clientWidth, stage.clientHeight - footer];
  const [{ font, background }, computed] = [themeOf(root), getComputedStyle(root)];
  const style = Object.fromEntries(COLORS.map((name) => [name, computed.getPropertyValue(name)]));
  Object.assign(copy.style, { height: `${height}px`, fontFamily: font });
  copy.style.setProperty("--gutter", getComputedStyle(stage).getPropertyValue("--gutter"));
  const sheets = [...document.querySelectorAll("style")].filter((each) =>
    each.textContent?.includes(".sv-stage")
  );
  const page = make(
    "div",
    { className: "sv-root", style },
    ...sheets.map((each) => each.cloneNode(true)),
    copy,
  );

  const markup = new XMLSerializer().serializeToString(page);
  const size = `width="${width + MARGIN}" height="${height}"`;
  const inner =
    `<foreignObject width="${width}" height="${height}" overflow="visible">${markup}</foreignObject>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${inner}</svg>`;
  const image = make("img", {
    src: `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`,
  });
  await image.decode();

  const canvas = make("canvas");
  const pen = penFor(canvas, width + 2 * MARGIN, height + 2 * MARGIN, SCALE);
  pen.fillStyle = background;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, MARGIN, MARGIN);
  make("a", { href: canvas.toDataURL(), download: "pyramid.png" }).click();
}
