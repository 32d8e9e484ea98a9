/** @import { TreeNode } from "./node.js" */

/**
 * Packs subtrees as close as their levels allow, with each parent midway over its children.
 * @param {TreeNode} node
 * @param {(node: TreeNode) => number} widthOf
 * @returns {{ centres: Map<TreeNode, number>, levels: number[][] }} levels hold a left and a right end
 */
export function tidy(node, widthOf) {
  const centres = new Map([[node, 0]]);
  const levels = [[-widthOf(node) / 2, widthOf(node) / 2]];
  if (!node.cut) return { centres, levels };
  const [left, right] = node.children.map((child) => tidy(child, widthOf));
  const apart = Math.max(...left.levels.map((ends, level) => ends[1] - (right.levels[level]?.[0] ?? Infinity)));
  for (const side of [left, right]) {
    const shift = side === left ? -apart / 2 : apart / 2;
    for (const [below, centre] of side.centres) centres.set(below, centre + shift);
    for (const [level, [from, to]] of side.levels.entries()) {
      levels[level + 1] = [levels[level + 1]?.[0] ?? from + shift, to + shift];
    }
  }
  return { centres, levels };
}
