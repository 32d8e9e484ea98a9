import { part } from "../dom.js";
import { dotPainter, make, surface } from "./drawing.js";

/** @import { Data } from "./data.js" */

/**
 * @param {HTMLElement} legend
 * @param {Data} data
 */
export function drawLegend(legend, data) {
  for (const { code, name } of data.classes) {
    const marker = make("canvas", "");
    dotPainter(data, surface(marker, 14, 14))(code, 7, 7, 4.8);
    legend.append(make("span", "", marker, name));
  }
  if (!data.shades) return;
  part(legend, "mistake").hidden = true;
  const [name, low, high] = data.shades.key;
  const bar = make("i", "shades");
  const colours = Object.values(data.dots).map((dot) => dot.colour);
  bar.style.background = `linear-gradient(to right, ${colours.join(", ")})`;
  legend.append(make("span", "", name), make("span", "", make("span", "", low), bar, make("span", "", high)));
}
