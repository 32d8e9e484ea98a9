import { divide, firstBest, offers, sum, tally } from "./counting.js";
import { branchOf, rowsOf } from "./data.js";

/** @import { Offer } from "./counting.js" */
/** @import { Cut, Data, Plan } from "./data.js" */

/** A node of a tree, and its cell of the plane. */
export class TreeNode {
  /**
   * @param {Data} data
   * @param {TreeNode | null} parent
   * @param {number[]} rows for training
   * @param {number[][]} pieces those of each axis that the cell covers
   */
  constructor(
    data,
    parent = null,
    rows = rowsOf(data, false),
    pieces = data.axes.map((axis) => [...axis.edges.slice(1).keys()]),
  ) {
    this.data = data;
    this.parent = parent;
    this.rows = rows;
    this.pieces = pieces;
    this.tally = tally(data, rows);
    /** @type {Cut | null} */
    this.cut = null;
    /** @type {TreeNode[]} */
    this.children = [];
    /** @type {Offer[][]} */
    this.offered = [];
  }

  /** @param {Cut | null} cut with null, it is a leaf again */
  split(cut) {
    this.cut = cut;
    this.children = cut ? this.sides(cut) : [];
  }

  /**
   * The children that a cut would give.
   * @param {Cut} cut
   * @returns {TreeNode[]}
   */
  sides(cut) {
    return divide(this.data, cut, this.rows).map((rows, branch) => {
      const own = this.pieces[cut.axis].filter((piece) => branchOf(this.data, cut, piece) === branch);
      return new TreeNode(this.data, this, rows, this.pieces.with(cut.axis, own));
    });
  }

  /** @param {Plan} plan */
  follow(plan) {
    this.split(plan?.cut ?? null);
    for (const [branch, child] of this.children.entries()) child.follow(plan?.children[branch] ?? null);
    return this;
  }

  /** @returns {TreeNode[]} itself first, then each child's */
  get nodes() {
    return [this, ...this.children.flatMap((child) => child.nodes)];
  }

  get leaves() {
    return this.nodes.filter((node) => !node.cut);
  }

  /** @returns {number} */
  get depth() {
    return this.parent ? this.parent.depth + 1 : 0;
  }

  /** @param {number} axis */
  offers(axis) {
    this.offered[axis] ??= this.tally.impurity > 0 ? offers(this.data, this.rows, axis) : [];
    return this.offered[axis];
  }

  /** The cut that CART would make, if there is any. */
  get best() {
    const all = this.data.axes.flatMap((_, axis) => this.offers(axis));
    return firstBest(all, (offer) => offer.gain, this.tally.impurity);
  }

  /**
   * @param {number[]} pieces one of each axis
   * @returns {TreeNode}
   */
  leafAt(pieces) {
    return this.cut ? this.children[branchOf(this.data, this.cut, pieces[this.cut.axis])].leafAt(pieces) : this;
  }

  /** @param {number} row */
  predict(row) {
    return this.leafAt(this.data.axes.map((axis) => axis.pieces[row])).tally.value;
  }

  /**
   * The accuracy, or the mean squared error.
   * @param {number[]} rows
   */
  score(rows) {
    const misses = rows.map((row) => this.predict(row) - this.data.targets[row]);
    return sum(misses.map((miss) => (this.data.shades ? miss ** 2 : Number(miss === 0)))) / rows.length;
  }

  /**
   * @param {TreeNode} other
   * @returns {boolean}
   */
  equals(other) {
    const [mine, theirs] = [this.cut, other.cut].map((cut) => `${cut?.axis} ${cut?.kind} ${cut?.piece}`);
    return mine === theirs && this.children.every((child, branch) => child.equals(other.children[branch]));
  }
}
