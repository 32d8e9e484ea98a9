import { find, mark, part, write } from "../dom.js";
import { grip, stretches } from "./cells.js";
import { make } from "./drawing.js";
import { showGauge } from "./gauge.js";
import { Growing } from "./growing.js";
import { Plane } from "./plane.js";
import { afterCut, afterHint, situation } from "./sentences.js";
import { TreeView } from "./tree.js";

/** @import { TreeNode } from "./node.js" */
/** @import { Words } from "./words.js" */

const KNOB = 9; // pixels by which it overhangs the plot

/** Where the tree is built: the plane, the gauge, the tools and the tree, kept in step. */
export class Bench {
  /**
   * @param {HTMLElement} figure
   * @param {Words} words
   */
  constructor(figure, words) {
    this.figure = figure;
    this.words = words;
    this.element = part(figure, "building");
    this.growing = new Growing(words.data);
    this.plane = new Plane(part(this.element, "plane"), words.data);
    this.tree = new TreeView(part(this.element, "tree"), words, (leaf, byKey) => this.pick(leaf, byKey));
    this.slider = find(this.element, "input", HTMLInputElement);
    this.features = words.data.axes.map(({ name }) => Object.assign(make("button", "", name), { type: "button" }));
    part(figure, "features").append(...this.features);
    part(figure, "features").hidden = this.features.length < 2;
    this.tree.show(this.growing.root);
  }

  /** @param {number} room for the plot's height */
  fit(room) {
    this.makeRoomForQuestions();
    this.plane.fit(room);
    this.tree.fit();
    this.draw();
  }

  /** Enough for the longest, so that the plane never moves under a finger. */
  makeRoomForQuestions() {
    const tag = part(this.plane.element, "question");
    const asked = this.words.data.axes.flatMap(({ name, tails, blankTail }) =>
      [...tails, blankTail].map((tail) => name + tail),
    );
    tag.hidden = false;
    write(
      tag,
      asked.reduce((longest, one) => (one.length > longest.length ? one : longest)),
    );
    part(this.plane.element, "asking").style.height = `${tag.offsetHeight + KNOB}px`;
  }

  /** @param {string} sentence */
  tell(sentence = situation(this.growing, this.words)) {
    this.draw();
    write(part(this.figure, "sentence"), sentence);
  }

  /**
   * @param {TreeNode} leaf
   * @param {boolean} byKey
   */
  pick(leaf, byKey) {
    this.growing.pick(leaf);
    this.tell();
    if (byKey && this.growing.offer) this.slider.focus();
    this.plane.element.scrollIntoView({ block: "nearest" });
  }

  pickNext() {
    const { open, cell } = this.growing;
    const next = open[(cell ? open.indexOf(cell) + 1 : 0) % open.length];
    if (!next) return this.tell();
    this.growing.pick(next);
    this.tell(this.words.sentences(this.words.leaf(next), situation(this.growing, this.words)));
  }

  /**
   * @param {number} axis
   * @param {number} by
   */
  step(axis, by) {
    const { growing } = this;
    if (!growing.offer) return this.pickNext();
    if (axis === growing.axis) growing.move(growing.index + by);
    else if (this.features[axis]) growing.turn(axis);
    this.tell();
  }

  cut() {
    if (!this.growing.offer) return this.tell();
    if (document.activeElement === this.slider) this.plane.element.focus({ preventScroll: true }); // it is about to be disabled
    this.growing.cut();
    this.tree.show(this.growing.root);
    this.tell(afterCut(this.growing, this.words));
  }

  undo() {
    const cut = this.growing.history.at(-1)?.cut;
    if (!cut) return;
    this.growing.undo();
    this.tree.show(this.growing.root);
    this.tell(this.words.say("undone", { question: this.words.question(cut) }));
  }

  hint() {
    this.growing.hint();
    this.tell(afterHint(this.growing, this.words) || undefined);
  }

  draw() {
    const { growing, words, figure } = this;
    const { root, cell, offer } = growing;
    const next = growing.previewing(() => {
      this.plane.draw(root, root.rows, cell);
      return root.score(root.rows);
    });
    const scores = words.scores([root.score(root.rows), ...(offer ? [next] : [])]);
    write(part(figure, "score-now"), scores[0]);
    write(part(figure, "score-next"), scores[1]);
    part(figure, "score-next").hidden = !offer;
    this.tree.highlight(cell);
    this.tree.element.setAttribute("aria-label", words.say("your_tree", { leaves: words.leaves(root) }));
    showGauge(part(figure, "gauge"), growing, words);
    this.showQuestion();
    this.showTools();
  }

  showQuestion() {
    const { cell, offer } = this.growing;
    const tag = part(this.plane.element, "question");
    tag.hidden = !offer && !this.growing.open.length;
    mark(tag, { prompt: !offer });
    write(tag, offer ? this.words.question(offer.cut) : this.words.say("pick"));
    if (!cell || !offer) return this.plane.centre(tag, 0.5);
    const [from, to] = stretches(cell, 0)[0];
    this.plane.centre(tag, offer.cut.axis ? (from + to) / 2 : grip(cell, offer.cut));
  }

  showTools() {
    const { growing, slider } = this;
    const { offer, offers, index } = growing;
    const usable = {
      cut: offer,
      previous: offer && index > 0,
      next: index < offers.length - 1,
      undo: growing.history.length,
      hint: offer || growing.open.length,
    };
    for (const [name, is] of Object.entries(usable))
      part(this.element, name).setAttribute("aria-disabled", String(!is));
    for (const [axis, button] of this.features.entries()) {
      button.setAttribute("aria-pressed", String(axis === growing.axis));
      button.setAttribute("aria-disabled", String(Boolean(offer) && !growing.offersOn(axis).length));
    }
    Object.assign(slider, { disabled: !offer, max: Math.max(offers.length - 1, 0), value: index });
    slider.setAttribute("aria-valuetext", offer ? this.words.question(offer.cut) : "");
  }
}
