/** @import { Growing } from "./growing.js" */
/** @import { TreeNode } from "./node.js" */
/** @import { Words } from "./words.js" */

/**
 * What the cut that is being tried would do; without one, what to do next.
 * @param {Growing} growing
 * @param {Words} words
 */
export function situation(growing, words) {
  const { cell, offer, root } = growing;
  if (cell && offer) {
    const [sides, yes] = [cell.sides(offer.cut), words.yesBranch(offer.cut)];
    return words.say("trying", {
      question: words.question(offer.cut),
      yes: words.rows(sides[yes]),
      no: words.rows(sides[1 - yes]),
      gain: words.amount(offer.gain),
    });
  }
  if (growing.isFull) return words.say("tree_is_full", { leaves: words.leaves(root) });
  if (!growing.open.length) return words.say("tree_is_done");
  return words.say(cell ? (cell.tally.impurity ? "cell_is_one_spot" : "cell_is_pure") : "pick_a_cell");
}

/**
 * @param {Growing} growing
 * @param {Words} words
 */
export function afterHint({ offer }, words) {
  if (!offer) return "";
  const values = { question: words.question(offer.cut), gain: words.amount(offer.gain) };
  return words.say(offer.gain ? "hinted" : "hinted_no_gain", values);
}

/**
 * @param {Growing} growing
 * @param {Words} words
 */
export function afterCut(growing, words) {
  const { root } = growing;
  const [score] = words.scores([root.score(root.rows)]);
  const made = words.say("cut_made", { leaves: words.leaves(root), measure: words.say("measure"), score });
  return words.sentences(made, situation(growing, words));
}

/**
 * The two scores, and no winner: the script cannot tell a difference from noise.
 * @param {TreeNode} own
 * @param {TreeNode} rival
 * @param {number[]} test
 * @param {Words} words
 */
export function comparison(own, rival, test, words) {
  const [yours, cart] = words.scores([own.score(test), rival.score(test)]);
  const rows = own.data.rowCounts[test.length];
  return words.sentences(
    words.say("scores", { rows, measure: words.say("measure"), yours, cart }),
    own.cut && own.equals(rival) ? words.say("same_tree") : "",
    yours === cart ? "" : words.say("chance"),
    rival.leaves.length < own.leaves.length ? words.say("cart_is_smaller", { leaves: words.leaves(rival) }) : "",
  );
}
