import { mark } from "../dom.js";
import { make, mixBar, shadeOf, surface } from "./drawing.js";
import { tidy } from "./tidy.js";

/** @import { Cut } from "./data.js" */
/** @import { TreeNode } from "./node.js" */
/** @import { Words } from "./words.js" */
/** @typedef {{ card: HTMLElement, answer: HTMLElement }} Parts */

const INDENT = 14;
const LONG_QUESTION = 14; // letters; on a small card it takes two lines

/**
 * @param {HTMLElement} element
 * @param {number} left
 * @param {number} top
 */
function put(element, left, top) {
  Object.assign(element.style, { left: `${Math.round(left)}px`, top: `${Math.round(top)}px` });
}

/** A tree as cards. Where it is too wide for its element it takes smaller ones, and then becomes an outline. */
export class TreeView {
  /**
   * @param {HTMLElement} element
   * @param {Words} words
   * @param {(leaf: TreeNode, byKey: boolean) => void} [onPick] makes the leaves buttons
   */
  constructor(element, words, onPick) {
    this.element = element;
    this.words = words;
    this.onPick = onPick;
    this.canvas = make("canvas", "");
    /** @type {Map<TreeNode, Parts>} */
    this.parts = new Map();
  }

  /** @param {TreeNode} root */
  show(root) {
    const before = this.parts;
    this.parts = new Map(root.nodes.map((node) => [node, { card: this.card(node), answer: this.answer(node) }]));
    this.element.replaceChildren(this.canvas);
    for (const [node, { card, answer }] of this.parts) {
      mark(card, { new: before.has(root) && !before.has(node) });
      this.element.append(answer, card);
    }
    this.fit();
  }

  /** @param {TreeNode | null} picked */
  highlight(picked) {
    for (const [node, { card }] of this.parts) {
      if (!node.cut) card.setAttribute("aria-pressed", String(node === picked));
    }
  }

  /** @param {TreeNode} node */
  card(node) {
    const { words, onPick } = this;
    const headline = node.cut ? this.question(node.cut) : make("b", "", words.outcome(node));
    const content = [headline, make("span", "", words.rows(node)), mixBar(node)];
    const card = make(onPick && !node.cut ? "button" : "div", "card", ...content);
    if (node.cut) return card;
    const { tint, ink } = shadeOf(node);
    Object.assign(card.style, { background: tint, color: ink });
    card.setAttribute("aria-label", words.leaf(node));
    if (onPick) card.setAttribute("type", "button");
    else card.setAttribute("role", "img");
    card.onclick = (event) => onPick?.(node, !event.detail);
    return card;
  }

  /**
   * The name may wrap, but a threshold stays whole.
   * @param {Cut} cut
   */
  question(cut) {
    const { words } = this;
    const name = words.data.axes[cut.axis].name.split(/(_)/);
    const breakable = name.flatMap((piece) => (piece === "_" ? [piece, make("wbr", "")] : [piece]));
    const question = make("b", "", ...breakable, make("span", "tail", words.tail(cut)));
    mark(question, { long: words.question(cut).length > LONG_QUESTION });
    return question;
  }

  /** @param {TreeNode} node */
  answer(node) {
    const { parent } = node;
    const answer = make(
      "span",
      "answer",
      parent?.cut ? this.words.answer(parent.cut, parent.children.indexOf(node)) : "",
    );
    answer.hidden = !parent;
    return answer;
  }

  /** @param {TreeNode} node */
  of(node) {
    return /** @type {Parts} */ (this.parts.get(node));
  }

  fit() {
    const [root] = this.parts.keys();
    if (!root) return;
    for (const { card } of this.parts.values()) card.style.maxWidth = "";
    for (const [squeeze, gap] of [14, 6, 4].entries()) {
      mark(this.element, { compact: squeeze > 0, tight: squeeze > 1, outline: false });
      if (this.fitDiagram(root, gap)) return;
    }
    mark(this.element, { compact: false, tight: false, outline: true });
    this.fitOutline(root);
  }

  /**
   * @param {TreeNode} root
   * @param {number} gap
   * @returns {boolean} whether there was room
   */
  fitDiagram(root, gap) {
    const room = this.element.clientWidth;
    const widthOf = (/** @type {TreeNode} */ node) =>
      Math.max(...Object.values(this.of(node)).map((one) => one.offsetWidth)) + gap;
    const { centres, levels } = tidy(root, widthOf);
    const [left, right] = [Math.min(...levels.flat()), Math.max(...levels.flat())];
    if (right - left - gap > room) return false;
    const stretch = Math.min(Math.max(room / (right - left), 1), 1.35);
    const x = (/** @type {TreeNode} */ node) => room / 2 + ((centres.get(node) ?? 0) - (left + right) / 2) * stretch;
    const drop = 30 + gap;
    const tops = [4];
    for (const level of levels.keys()) {
      const cards = root.nodes.filter((node) => node.depth === level).map((node) => this.of(node).card);
      tops.push(tops[level] + Math.max(...cards.map((card) => card.offsetHeight)) + drop);
    }
    const branch = this.branches(root, tops[levels.length] - drop + 4);
    for (const [node, { card, answer }] of this.parts) {
      const top = tops[node.depth];
      put(card, x(node) - card.offsetWidth / 2, top);
      if (!node.parent) continue;
      const from = tops[node.depth - 1] + this.of(node.parent).card.offsetHeight - 6;
      const bend = top - drop / 2;
      branch(
        node,
        `M${x(node.parent)} ${from}C${x(node.parent)} ${bend} ${x(node)} ${bend - 8} ${x(node)} ${top + 4}`,
        8,
      );
      put(answer, x(node) - answer.offsetWidth / 2, top - answer.offsetHeight - 5);
    }
    return true;
  }

  /** @param {TreeNode} root */
  fitOutline(root) {
    const room = this.element.clientWidth;
    const indent = Math.min(INDENT, room / 3 / Math.max(...root.nodes.map((node) => node.depth)));
    /** @type {Map<TreeNode, number>} */
    const middles = new Map();
    let top = 4;
    for (const [node, { card, answer }] of this.parts) {
      const left = node.parent ? node.depth * indent + answer.offsetWidth + 3 : 0;
      card.style.maxWidth = `${room - left}px`;
      put(card, left, top);
      middles.set(node, top + card.offsetHeight / 2);
      put(answer, node.depth * indent, top + (card.offsetHeight - answer.offsetHeight) / 2);
      top += card.offsetHeight + 5;
    }
    const branch = this.branches(root, top);
    for (const [node, middle] of middles) {
      if (node.parent)
        branch(node, `M${(node.depth - 1) * indent + 6} ${middles.get(node.parent)}V${middle}h${indent}`, 0);
    }
  }

  /**
   * Sets the height, and gives a function that paints a branch: the wider, the more rows it carries.
   * @param {TreeNode} root
   * @param {number} height
   * @returns {(node: TreeNode, path: string, widest: number) => void}
   */
  branches(root, height) {
    this.element.style.height = `${height}px`;
    const pen = surface(this.canvas, this.element.clientWidth, height);
    pen.strokeStyle = root.data.theme.neutral;
    return (node, path, widest) => {
      pen.lineWidth = 1.5 + (widest * node.tally.n) / root.tally.n;
      pen.stroke(new Path2D(path));
    };
  }
}
