import { find, part } from "./dom.js";
import { layGrips } from "./grips.js";
import { Painter } from "./painter.js";
import { Sliders } from "./sliders.js";

/**
 * A cell for each combination of some knobs' positions; the last knob runs fastest.
 * @template T
 * @typedef {{ knobs: number[], cells: T[] }} Table
 */

/** @typedef {{ slider: number, picks: number[], branches: (Fork | number)[] }} Fork */

/**
 * What backends/web/live.py writes. Knobs are the sliders, the reveal button, the chosen slider and the outcome.
 * @typedef {object} LiveData
 * @property {import("./sliders.js").Slider[]} sliders
 * @property {number[]} sizes how many positions each knob has
 * @property {string} reveal
 * @property {boolean} oneAtATime
 * @property {Fork | number} fork
 * @property {string} hint
 * @property {Table<string>} sentence
 * @property {Picture[]} pictures one for each layout
 * @property {import("./painter.js").Drawing} drawing
 */

/**
 * @typedef {object} Picture
 * @property {number[]} canvas
 * @property {Table<number>[]} layers
 * @property {Table<number> | null} trail
 * @property {import("./grips.js").Grip[]} grips
 */

/** A picture that follows its controls. It only looks marks up: Python has worked them all out. */
export class Live {
  /**
   * @param {HTMLElement} figure
   * @param {LiveData} data
   * @param {(sentence: string) => void} say
   */
  constructor(figure, data, say) {
    this.data = data;
    this.say = say;
    this.sentences = [data.hint, ...data.sentence.cells];
    this.picture = data.pictures[0];
    this.painter = new Painter(find(figure, ".treereel-drawn", HTMLCanvasElement), data.drawing);
    this.grips = part(figure, "grips");
    this.touched = false;
    this.revealed = false;
    /** @type {Set<number>} */
    this.visited = new Set();
    const choose = () => this.fit(data.pictures.indexOf(this.picture), true);
    this.sliders = new Sliders(part(figure, "sliders"), data.sliders, data.oneAtATime, () => this.answer(), choose);
    this.laid = false;
    const reveal = part(figure, "reveal");
    Object.assign(reveal, { hidden: !data.reveal, textContent: data.reveal, title: data.reveal });
    reveal.setAttribute("aria-pressed", "false");
    reveal.onclick = () => {
      this.revealed = !this.revealed;
      reveal.setAttribute("aria-pressed", String(this.revealed));
      this.answer();
    };
  }

  /** @param {number} layout */
  fit(layout, anew = false) {
    // New grips would let go of a drag.
    if (anew || !this.laid || this.picture !== this.data.pictures[layout]) {
      this.laid = true;
      this.picture = this.data.pictures[layout];
      const offered = this.picture.grips.filter((grip) => this.sliders.offers(grip.slider));
      layGrips(this.grips, this.picture.canvas, offered, (moves) => this.move(moves));
    }
    this.show();
  }

  /** @param {[slider: number, position: number][]} moves */
  move(moves) {
    const { inputs } = this.sliders;
    if (this.touched && moves.every(([slider, position]) => inputs[slider].valueAsNumber === position)) return;
    for (const [slider, position] of moves) inputs[slider].valueAsNumber = position;
    this.answer();
  }

  /**
   * For keys that no slider has the focus for.
   * @param {string} key
   */
  actionFor(key) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const { chosen, positions } = this.sliders;
    return by ? () => this.move([[chosen, positions[chosen] + by]]) : undefined;
  }

  answer() {
    this.touched = true;
    this.show();
  }

  show() {
    const { painter, picture, sliders, data } = this;
    const { positions } = sliders;
    const knobs = [...positions, Number(this.revealed), sliders.chosen, outcome(data.fork, positions)];
    this.visited.add(positions[0]);
    painter.clear(picture.canvas[0]);
    for (const layer of picture.layers) painter.paint(this.cell(layer, knobs));
    for (const position of this.visited) {
      if (picture.trail && position !== positions[0]) painter.paint(this.cell(picture.trail, knobs.with(0, position)));
    }
    sliders.show();
    this.say(this.touched ? this.cell(data.sentence, knobs) : data.hint);
  }

  /**
   * @template T
   * @param {Table<T>} table
   * @param {number[]} knobs
   */
  cell(table, knobs) {
    return table.cells[table.knobs.reduce((index, knob) => index * this.data.sizes[knob] + knobs[knob], 0)];
  }
}

/**
 * @param {Fork | number} fork
 * @param {number[]} positions
 * @returns {number}
 */
function outcome(fork, positions) {
  return typeof fork === "number" ? fork : outcome(fork.branches[fork.picks[positions[fork.slider]]], positions);
}
