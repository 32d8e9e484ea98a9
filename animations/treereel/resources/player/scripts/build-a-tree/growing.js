import { firstBest } from "./counting.js";
import { TreeNode } from "./node.js";

/** @import { Offer } from "./counting.js" */
/** @import { Data } from "./data.js" */

/** The student's tree, with the cell that is picked and the cut that is being tried in it. */
export class Growing {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.root = new TreeNode(data);
    /** @type {TreeNode[]} in the order of their cuts */
    this.history = [];
    /** @type {TreeNode | null} */
    this.cell = null;
    this.axis = 0;
    this.index = 0;
    this.bestTried = 0;
    this.pick(this.root);
  }

  get isFull() {
    return this.history.length + 1 >= this.data.mostLeaves;
  }

  /** The leaves that can be cut. */
  get open() {
    return this.isFull ? [] : this.root.leaves.filter((leaf) => leaf.best);
  }

  /** @returns {Offer[]} */
  get offers() {
    return this.offersOn(this.axis);
  }

  /** @returns {Offer | undefined} */
  get offer() {
    return this.offers[this.index];
  }

  /** @param {number} axis */
  offersOn(axis) {
    return this.cell && !this.isFull ? this.cell.offers(axis) : [];
  }

  /** @param {TreeNode | null} cell */
  pick(cell) {
    if (cell === this.cell) return;
    this.cell = cell;
    this.bestTried = 0;
    this.start(this.offers.length ? this.axis : this.data.axes.findIndex((_, axis) => this.offersOn(axis).length));
  }

  /** @param {number} axis */
  turn(axis) {
    if (axis !== this.axis && (!this.offer || this.offersOn(axis).length)) this.start(axis);
  }

  /**
   * Off centre, which is seldom the answer.
   * @param {number} axis
   */
  start(axis) {
    if (axis >= 0) this.axis = axis;
    this.move(Math.floor(this.offers.length / 5));
  }

  /** @param {number} index */
  move(index) {
    this.index = Math.max(Math.min(index, this.offers.length - 1), 0);
    this.bestTried = Math.max(this.bestTried, this.offer?.gain ?? 0);
  }

  /** @param {Offer["cut"]} cut */
  moveTo(cut) {
    this.axis = cut.axis;
    this.move(this.offers.findIndex((offer) => offer.cut === cut));
  }

  /** Moves to the best cut of the picked cell; without one to cut, to the cut that CART would make next. */
  hint() {
    const byLevel = this.open.sort((a, b) => a.depth - b.depth);
    const whole = this.root.tally.impurity * this.root.tally.n;
    if (!this.offer) this.pick(firstBest(byLevel, (leaf) => (leaf.best?.gain ?? 0) * leaf.tally.n, whole) ?? null);
    if (this.cell?.best) this.moveTo(this.cell.best.cut);
  }

  cut() {
    if (!this.cell || !this.offer) return;
    this.cell.split(this.offer.cut);
    this.history.push(this.cell);
    this.pick(null);
  }

  /** The last cut becomes the one that is being tried. */
  undo() {
    const node = this.history.pop();
    const cut = node?.cut;
    if (!node || !cut) return;
    node.split(null);
    this.pick(node);
    this.moveTo(cut);
  }

  /**
   * Looks at the tree as it would be with the cut that is being tried.
   * @template T
   * @param {() => T} look
   */
  previewing(look) {
    const cell = this.offer && this.cell;
    cell?.split(this.offer?.cut ?? null);
    const seen = look();
    cell?.split(null);
    return seen;
  }
}
