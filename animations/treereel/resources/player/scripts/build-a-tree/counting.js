import { branchOf } from "./data.js";

/** @import { Cut, Data } from "./data.js" */
/** @typedef {{ n: number, counts: number[], value: number, impurity: number }} Tally */
/** @typedef {{ cut: Cut, gain: number }} Offer */

// Gains that differ by no more than this share of the impurity tie, as in cart/criteria.py.
export const TIE = 1e-9;

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, one) => total + one, 0);
}

/**
 * @param {Data} data
 * @param {number[]} rows
 * @returns {Tally} its value is the mean, or the commonest class: the first, in a tie
 */
export function tally(data, rows) {
  const [n, targets] = [rows.length, rows.map((row) => data.targets[row])];
  if (data.shades) {
    const offsets = targets.map((target) => target - targets[0]); // so that equal numbers give exactly 0
    const mean = sum(offsets) / n;
    return { n, counts: [], value: targets[0] + mean, impurity: sum(offsets.map((one) => (one - mean) ** 2)) / n };
  }
  const counts = Array(data.classes[data.classes.length - 1].code + 1).fill(0);
  for (const target of targets) counts[target] += 1;
  const shares = counts.filter(Boolean).map((count) => count / n);
  const terms = shares.map((share) => share * (data.criterion === "gini" ? 1 - share : -Math.log2(share)));
  return { n, counts, value: counts.indexOf(Math.max(...counts)), impurity: sum(terms) };
}

/**
 * @param {Data} data
 * @param {Cut} cut
 * @param {number[]} rows
 */
export function divide(data, cut, rows) {
  /** @type {number[][]} */
  const sides = [[], []];
  for (const row of rows) sides[branchOf(data, cut, data.axes[cut.axis].pieces[row])].push(row);
  return sides;
}

/**
 * Every cut of these rows on one axis, as the engine's `scan` lists them.
 * @param {Data} data
 * @param {number[]} rows
 * @param {number} axis
 * @returns {Offer[]}
 */
export function offers(data, rows, axis) {
  const { pieces, values, unordered } = data.axes[axis];
  const present = [...new Set(rows.map((row) => pieces[row]))].sort((a, b) => a - b);
  if (present.length < 2) return [];
  const known = present.filter((piece) => piece < values.length);
  const sawBlanks = known.length < present.length;
  const { impurity } = tally(data, rows);

  /** @type {(kind: Cut["kind"], piece: number, blanksLeft?: boolean) => Offer} */
  const offer = (kind, piece, blanksLeft = false) => {
    const cut = { axis, kind, piece, blanksLeft, sawBlanks };
    const sides = divide(data, cut, rows).map((side) => tally(data, side));
    const gain = impurity - sum(sides.map((side) => side.n * side.impurity)) / rows.length;
    if (!sawBlanks) cut.blanksLeft = sides[0].n > sides[1].n; // for a test row's blank
    return { cut, gain: gain > 1e-14 * impurity ? gain : 0 };
  };

  const aboutBlanks = sawBlanks ? [offer("missing", values.length - 1)] : [];
  if (unordered) {
    const asked = present.length > 2 ? known : known.slice(0, sawBlanks ? 0 : 1); // two groups make one cut
    return [...asked.map((piece) => offer("category", piece)), ...aboutBlanks];
  }
  const thresholds = known.slice(1).map((above, at) => {
    const middle = values[known[at]] / 2 + values[above] / 2;
    const piece = values.findLastIndex((value, index) => index < above && value <= middle);
    const right = offer("threshold", piece);
    const left = sawBlanks ? offer("threshold", piece, true) : right;
    return left.gain > right.gain + TIE * impurity ? left : right;
  });
  return [...thresholds, ...aboutBlanks];
}

/**
 * The first of the items that tie for the greatest merit.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} merit
 * @param {number} scale what the merits are a part of
 */
export function firstBest(items, merit, scale) {
  const peak = Math.max(...items.map(merit));
  return items.find((item) => merit(item) >= peak - TIE * scale);
}
