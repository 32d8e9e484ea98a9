import { find, part, write } from "../dom.js";
import { rowsOf } from "./data.js";
import { TreeNode } from "./node.js";
import { Plane } from "./plane.js";
import { comparison } from "./sentences.js";
import { TreeView } from "./tree.js";

/** @import { Words } from "./words.js" */

/** The student's tree beside CART's with as many leaves, on the training rows and on the test rows. */
export class Results {
  /**
   * @param {HTMLElement} figure
   * @param {Words} words
   */
  constructor(figure, words) {
    this.figure = figure;
    this.words = words;
    this.element = part(figure, "results");
    this.table = find(figure, "table", HTMLTableElement);
    this.boards = [part(figure, "yours"), part(figure, "cart")].map((board) => ({
      name: part(board, "board-name"),
      plane: new Plane(part(board, "plane"), words.data),
      tree: new TreeView(part(board, "tree"), words),
    }));
    /** @type {TreeNode[]} */
    this.roots = [];
    this.showsTest = true;
    part(figure, "show-training").onclick = () => this.draw(false);
    part(figure, "show-test").onclick = () => this.draw(true);
  }

  /** @param {TreeNode} own */
  show(own) {
    const { words } = this;
    const { data } = words;
    const rival = new TreeNode(data).follow(data.rivals[Math.min(own.leaves.length, data.rivals.length) - 1]);
    this.roots = [own, rival];
    this.showsTest = true;
    for (const [at, { name, tree }] of this.boards.entries()) {
      write(name, words.say(at ? "cart_tree" : "your_tree", { leaves: words.leaves(this.roots[at]) }));
      tree.show(this.roots[at]);
    }
    for (const [column, rows] of [rowsOf(data, false), rowsOf(data, true)].entries()) {
      const scores = words.scores([own.score(rows), rival.score(rows)]);
      for (const [at, score] of scores.entries()) write(this.table.rows[at + 1].cells[column + 1], score);
    }
    write(part(this.figure, "sentence"), comparison(own, rival, rowsOf(data, true), words));
  }

  /** @param {number} room for a plot's height */
  fit(room) {
    for (const { plane, tree } of this.boards) {
      plane.fit(Math.min(room, 300));
      tree.fit();
    }
    this.draw(this.showsTest);
  }

  /** @param {boolean} showsTest */
  draw(showsTest) {
    this.showsTest = showsTest;
    part(this.element, "show-test").setAttribute("aria-pressed", String(showsTest));
    part(this.element, "show-training").setAttribute("aria-pressed", String(!showsTest));
    for (const [at, { plane }] of this.boards.entries()) plane.draw(this.roots[at], rowsOf(this.words.data, showsTest));
  }
}
