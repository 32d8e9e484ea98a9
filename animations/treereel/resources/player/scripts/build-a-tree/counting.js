import { branchOf } from "./data.js";

/** @import { Cut, Data } from "./data.js" */
/** @typedef {{ n: number, counts: number[], value: number, impurity: number }} Tally */
/** @typedef {{ cut: Cut, gain: number }} Offer */

// Gains that differ by no more than this share of the impurity tie, as in cart/criteria.py.
const TIE = 1e-9;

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
  return { n, counts, value: counts.indexOf(Math.max(...counts)), impurity: mixedness(data, counts) };
}

/**
 * Gini impurity, or entropy in bits.
 * @param {Data} data
 * @param {number[]} counts of each class
 */
function mixedness({ criterion }, counts) {
  const n = sum(counts);
  const shares = counts.filter(Boolean).map((count) => count / n);
  return sum(shares.map((share) => share * (criterion === "gini" ? 1 - share : -Math.log2(share))));
}

/**
 * What some rows of a cell add up to: their count, then those of each class or their distance from the cell's mean.
 * @param {Data} data
 * @param {number[]} rows
 * @param {Tally} cell
 */
function totals(data, rows, cell) {
  if (!data.shades) return [rows.length, ...tally(data, rows).counts];
  return [rows.length, sum(rows.map((row) => data.targets[row] - cell.value))];
}

/** @type {(first: number[], second: number[], sign?: number) => number[]} */
const add = (first, second, sign = 1) => first.map((total, at) => total + sign * second[at]);

/**
 * @param {Data} data
 * @param {number[][]} sides the totals of each
 * @param {Tally} cell
 */
function gainOf(data, sides, cell) {
  const gain = data.shades
    ? sum(sides.map(([n, distance]) => distance ** 2 / n)) / cell.n
    : cell.impurity - sum(sides.map(([n, ...counts]) => n * mixedness(data, counts))) / cell.n;
  return gain > 1e-14 * cell.impurity ? gain : 0;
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
  /** @type {number[][]} */
  const groups = [...values, null].map(() => []);
  for (const row of rows) groups[pieces[row]].push(row);
  const known = [...values.keys()].filter((piece) => groups[piece].length);
  const sawBlanks = groups[values.length].length > 0;
  if (known.length + Number(sawBlanks) < 2) return [];
  const cell = tally(data, rows);
  const [whole, blanks] = [rows, groups[values.length]].map((some) => totals(data, some, cell));

  /** @type {(kind: Cut["kind"], piece: number, left: number[], withBlanks?: boolean) => Offer} */
  const offer = (kind, piece, left, withBlanks = false) => {
    const blanksLeft = sawBlanks ? withBlanks : 2 * left[0] > cell.n; // a test row's blank joins the larger side
    const gain = gainOf(data, [left, add(whole, left, -1)], cell);
    return { cut: { axis, kind, piece, blanksLeft, sawBlanks }, gain };
  };

  const aboutBlanks = sawBlanks ? [offer("missing", values.length - 1, add(whole, blanks, -1))] : [];
  if (unordered) {
    const isPair = known.length + Number(sawBlanks) === 2; // two groups make one cut
    const asked = isPair ? known.slice(0, -1) : known;
    return [...asked.map((piece) => offer("category", piece, totals(data, groups[piece], cell))), ...aboutBlanks];
  }
  let passed = totals(data, [], cell);
  const thresholds = known.slice(1).map((above, at) => {
    passed = add(passed, totals(data, groups[known[at]], cell));
    const middle = values[known[at]] / 2 + values[above] / 2;
    const piece = known[at] + values.slice(known[at] + 1, above).filter((value) => value <= middle).length;
    const [right, left] = [offer("threshold", piece, passed), offer("threshold", piece, add(passed, blanks), true)];
    return left.gain > right.gain + TIE * cell.impurity ? left : right;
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
