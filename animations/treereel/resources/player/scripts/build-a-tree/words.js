import { fixed, plain } from "./numbers.js";

/** @import { Cut, Data } from "./data.js" */
/** @import { TreeNode } from "./node.js" */

/** Python's sentences and names, with the student's numbers filled in. */
export class Words {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
  }

  /**
   * @param {string} key
   * @param {Record<string, string>} values
   */
  say(key, values = {}) {
    return this.data.words[key].replace(/\{(\w+)\}/g, (written, name) => values[name] ?? written);
  }

  /** @param {string[]} sentences */
  sentences(...sentences) {
    return sentences.filter(Boolean).join(this.say("sentence_separator"));
  }

  /** @param {TreeNode} node */
  rows(node) {
    return this.data.rowCounts[node.tally.n];
  }

  /** @param {TreeNode} root */
  leaves(root) {
    return this.data.leafCounts[root.leaves.length];
  }

  /** @param {Cut} cut */
  question(cut) {
    return this.data.axes[cut.axis].name + this.tail(cut);
  }

  /**
   * What follows the feature's name in a question.
   * @param {Cut} cut
   */
  tail(cut) {
    const axis = this.data.axes[cut.axis];
    return cut.kind === "missing" ? axis.blankTail : axis.tails[cut.piece];
  }

  /** @param {Cut} cut */
  yesBranch(cut) {
    return cut.kind !== "missing" && this.data.axes[cut.axis].yesIsLeft ? 0 : 1;
  }

  /**
   * Yes or no, and whether rows with a blank go this way too.
   * @param {Cut} cut
   * @param {number} branch
   */
  answer(cut, branch) {
    const answer = this.say(branch === this.yesBranch(cut) ? "yes" : "no");
    const shares = cut.sawBlanks && cut.kind !== "missing" && cut.blanksLeft === (branch === 0);
    return shares ? this.say("or_blank", { answer }) : answer;
  }

  /** @param {TreeNode} node */
  outcome({ tally: { value } }) {
    const { classes, shades, numbers } = this.data;
    if (shades) return plain(numbers, value, shades.digits, true) + shades.unit;
    return classes.find(({ code }) => code === value)?.name ?? "";
  }

  /**
   * A leaf in full, for a screen reader.
   * @param {TreeNode} leaf
   */
  leaf(leaf) {
    const steps = [];
    for (let node = leaf; node.parent?.cut; node = node.parent) {
      const answer = this.answer(node.parent.cut, node.parent.children.indexOf(node));
      steps.unshift(this.say("path_step", { question: this.question(node.parent.cut), answer }));
    }
    const path = steps.join(this.say("list_separator")) || this.say("whole_plane");
    return this.say("leaf", { path, outcome: this.outcome(leaf), rows: this.rows(leaf) });
  }

  /** @param {number} value an impurity or a gain */
  amount(value) {
    return this.data.shades ? plain(this.data.numbers, value) : fixed(this.data.numbers, value, 3);
  }

  /** @param {TreeNode} node */
  impurity(node) {
    return `${this.say("impurity")}\u00a0${this.amount(node.tally.impurity)}`;
  }

  /**
   * Scores with the digits that it takes to tell them apart.
   * @param {number[]} scores
   */
  scores(scores) {
    const { numbers, shades, targets } = this.data;
    if (!shades) return scores.map((score) => `${fixed(numbers, 100 * score, targets.length > 100 ? 1 : 0)}%`);
    /** @param {number} digits */
    const written = (digits) => scores.map((score) => plain(numbers, score, digits));
    return [3, 4, 5].map(written).find((texts) => new Set(texts).size === texts.length) ?? written(3);
  }
}
