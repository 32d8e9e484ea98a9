import { part } from "../dom.js";
import { listenForKeys } from "../keys.js";
import { takeTouchDrags } from "../touch.js";
import { grip, leafUnder } from "./cells.js";
import { firstBest } from "./counting.js";

/** @import { Bench } from "./bench.js" */

const REACH = 18; // pixels from the line within which a press takes hold of it, even from the next cell

/** @param {Bench} bench */
export function listenToTools(bench) {
  const { growing, element, slider } = bench;
  part(element, "cut").onclick = () => bench.cut();
  part(element, "undo").onclick = () => bench.undo();
  part(element, "hint").onclick = () => bench.hint();
  part(element, "previous").onclick = () => bench.step(growing.axis, -1);
  part(element, "next").onclick = () => bench.step(growing.axis, 1);
  for (const [axis, button] of bench.features.entries()) {
    button.onclick = () => {
      growing.turn(axis);
      bench.tell();
    };
  }
  slider.oninput = () => {
    growing.move(slider.valueAsNumber);
    bench.tell();
  };
}

/**
 * A press picks a cell and brings the cut there. A screen reader is asked to wait for the release.
 * @param {Bench} bench
 */
export function listenToPointer(bench) {
  const { growing, plane } = bench;
  const [plot, sentence] = [plane.plot, part(bench.figure, "sentence")];

  /** @param {number[]} shares */
  function isOnTheLine(shares) {
    const { cell, offer, axis } = growing;
    if (!cell || !offer) return false;
    const line = grip(cell, offer.cut);
    const isNear = Math.abs(shares[axis] - line) * (axis ? plane.height : plane.width) < REACH;
    const beside = shares[1 - axis] - REACH / 2 / (axis ? plane.width : plane.height); // the knob overhangs
    const spots = [shares.with(axis, line), shares.with(axis, line).with(1 - axis, beside)];
    return isNear && spots.some((spot) => leafUnder(growing.root, spot) === cell);
  }

  /**
   * @param {number[]} shares
   * @returns whether the cut has moved
   */
  function follow(shares) {
    const { cell, offers, axis } = growing;
    const nearest = cell && firstBest(offers, (offer) => -Math.abs(grip(cell, offer.cut) - shares[axis]), 0);
    const moves = nearest && nearest !== growing.offer;
    if (nearest) growing.moveTo(nearest.cut);
    return moves;
  }

  plot.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    const shares = plane.sharesAt(event);
    const leaf = leafUnder(growing.root, shares);
    if (leaf !== growing.cell && !isOnTheLine(shares)) {
      growing.pick(leaf);
      growing.bestTried = 0; // the cut where a cell starts was never seen
    }
    plot.setPointerCapture(event.pointerId);
    sentence.setAttribute("aria-busy", "true");
    follow(shares);
    bench.tell();
  };
  plot.onpointermove = (event) => {
    const shares = plane.sharesAt(event);
    const drags = plot.hasPointerCapture(event.pointerId);
    if (drags && follow(shares)) bench.tell();
    const slides = growing.offer && (drags || leafUnder(growing.root, shares) === growing.cell);
    plot.style.cursor = slides ? (growing.axis ? "ns-resize" : "ew-resize") : "";
  };
  takeTouchDrags(plot, true);
  plot.addEventListener("lostpointercapture", () => sentence.removeAttribute("aria-busy"));
}

/**
 * The plane's keys. On the figure's own page they work before anything has the focus.
 * @param {Bench} bench
 */
export function listenToKeys(bench) {
  const { figure, slider, element } = bench;
  listenForKeys(figure, (event) => {
    const by = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => bench.step(0, -by),
      ArrowRight: () => bench.step(0, by),
      ArrowDown: () => bench.step(1, -by),
      ArrowUp: () => bench.step(1, by),
      Enter: () => bench.cut(),
      " ": () => bench.pickNext(),
    };
    const isButton = event.target instanceof HTMLButtonElement;
    const isOwn = event.key.startsWith("Arrow") ? event.target === slider : isButton;
    return isOwn || element.hidden ? undefined : actions[event.key];
  });
}
