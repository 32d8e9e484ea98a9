import { takeTouchDrags } from "./touch.js";

/**
 * A part of the picture in which a drag moves a slider. Lengths are in canvas units.
 * @typedef {object} Grip
 * @property {number} slider
 * @property {number[]} box left, top, right, bottom
 * @property {number[]} places for each position of the slider
 * @property {boolean} upwards whether the places are heights
 */

/**
 * Lays an element over each box. Grips that share one move together, as the two sides of a plane do.
 * @param {HTMLElement} sheet
 * @param {number[]} canvas its width and height
 * @param {Grip[]} grips
 * @param {(moves: [slider: number, position: number][]) => void} onDrag
 */
export function layGrips(sheet, [width, height], grips, onDrag) {
  const boxes = new Map(grips.map(({ box }) => [box.join(), box]));
  const elements = [...boxes].map(([key, [left, top, right, bottom]]) => {
    const own = grips.filter(({ box }) => box.join() === key);
    const element = document.createElement("div");
    const insets = [top / height, 1 - right / width, 1 - bottom / height, left / width];
    element.style.inset = insets.map((share) => `${100 * share}%`).join(" ");
    const upwards = own.some((grip) => grip.upwards);
    takeTouchDrags(element, upwards);

    /** @param {PointerEvent} event */
    function drag(event) {
      const seen = sheet.getBoundingClientRect();
      const x = ((event.clientX - seen.left) / seen.width) * width;
      const y = ((event.clientY - seen.top) / seen.height) * height;
      onDrag(own.map((grip) => [grip.slider, nearest(grip.places, grip.upwards ? y : x)]));
    }

    element.onpointerdown = (event) => {
      if (event.button) return;
      element.setPointerCapture(event.pointerId);
      drag(event);
    };
    element.onpointermove = (event) => element.hasPointerCapture(event.pointerId) && drag(event);
    return element;
  });
  sheet.replaceChildren(...elements);
}

/**
 * @param {number[]} places
 * @param {number} place
 */
function nearest(places, place) {
  const distances = places.map((one) => Math.abs(one - place));
  return distances.indexOf(Math.min(...distances));
}
