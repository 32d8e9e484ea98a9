import { branchOf } from "./data.js";

/** @import { Cut } from "./data.js" */
/** @import { TreeNode } from "./node.js" */
/** @typedef {[number, number]} Stretch from and to, as shares of an axis */

/**
 * The stretches of an axis that a cell covers: several, if it has blanks or all categories but one.
 * @param {TreeNode} node
 * @param {number} axis
 * @returns {Stretch[]}
 */
export function stretches(node, axis) {
  if (!node.data.axes[axis]) return [[0, 1]];
  const [{ edges }, pieces] = [node.data.axes[axis], node.pieces[axis]];
  const firsts = pieces.filter((piece, at) => pieces[at - 1] !== piece - 1);
  const lasts = pieces.filter((piece, at) => pieces[at + 1] !== piece + 1);
  return firsts.map((first, at) => [edges[first], edges[lasts[at] + 1]]);
}

/**
 * Where along its axis a cut draws lines through a cell.
 * @param {TreeNode} node
 * @param {Cut} cut
 */
export function borders({ data, pieces }, cut) {
  const own = pieces[cut.axis];
  const parted = (/** @type {number} */ piece) => branchOf(data, cut, piece - 1) !== branchOf(data, cut, piece);
  return own
    .filter((piece, at) => own[at - 1] === piece - 1 && parted(piece))
    .map((piece) => data.axes[cut.axis].edges[piece]);
}

/**
 * Where a cut is held: on its line, or in the middle of its category or of the blanks.
 * @param {TreeNode} node
 * @param {Cut} cut
 */
export function grip({ data }, { axis, kind, piece }) {
  const { edges } = data.axes[axis];
  if (kind === "threshold") return edges[piece + 1];
  const band = kind === "missing" ? piece + 1 : piece;
  return (edges[band] + edges[band + 1]) / 2;
}

/**
 * The leaf under a point.
 * @param {TreeNode} root
 * @param {number[]} shares
 */
export function leafUnder(root, shares) {
  const pieces = root.data.axes.map(({ edges }, axis) => edges.slice(1, -1).filter((edge) => edge < shares[axis]));
  return root.leafAt(pieces.map((before) => before.length));
}
