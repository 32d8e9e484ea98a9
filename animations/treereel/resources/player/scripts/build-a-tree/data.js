/**
 * What build_a_tree/page_data.py writes. Rows are numbers: the training rows come first, then the test rows.
 * @typedef {object} Data
 * @property {Axis[]} axes across, then up if there is a second feature
 * @property {Pick<Axis, "places" | "labels"> | null} strip in its place, if there is not
 * @property {number[]} targets each row's class or number
 * @property {number} training how many rows are for training
 * @property {"gini" | "entropy" | "squared_error"} criterion
 * @property {number} mostLeaves
 * @property {Plan[]} rivals CART's tree with one leaf, two leaves, and so on
 * @property {Record<string, string>} theme
 * @property {number[]} kinds each row's kind of dot
 * @property {Record<number, { colour: string, outline: string }>} dots by kind
 * @property {{ code: number, name: string, colour: string, tint: string }[]} classes
 * @property {Shades | null} shades for a numeric target
 * @property {{ point: string, thousands: string }} numbers
 * @property {string[]} rowCounts such as "52 flats", by the count
 * @property {string[]} leafCounts
 * @property {Record<string, string>} words
 */

/**
 * An axis is in pieces: one for each of `values`, then one for blanks. Places are shares of its length.
 * @typedef {object} Axis
 * @property {string} name
 * @property {boolean} unordered whether a cut sets one category against the rest
 * @property {number[]} values
 * @property {number[]} edges of the pieces
 * @property {string[]} tails what follows the name in the question about each piece
 * @property {string} blankTail
 * @property {boolean} yesIsLeft
 * @property {number[]} pieces each row's
 * @property {number[]} places each row's
 * @property {number[]} breaks where the scale stops being even
 * @property {{ length: number, title: string, ticks: [number, string][] }[]} labels for ever longer axes
 */

/**
 * @typedef {object} Shades
 * @property {number[]} limits between one tint and the next
 * @property {string[]} tints
 * @property {string[]} inks for text on each tint
 * @property {[string, string, string]} key the scale's name and its two ends
 * @property {number} digits
 * @property {string} unit
 */

/**
 * @typedef {object} Cut
 * @property {number} axis
 * @property {"threshold" | "category" | "missing"} kind
 * @property {number} piece the category, or the last piece that goes left
 * @property {boolean} blanksLeft
 * @property {boolean} sawBlanks
 */

/** @typedef {{ cut: Cut, children: Plan[] } | null} Plan */

/**
 * @param {Data} data
 * @param {boolean} test
 */
export function rowsOf(data, test) {
  const rows = [...data.targets.keys()];
  return test ? rows.slice(data.training) : rows.slice(0, data.training);
}

/**
 * The branch that a piece of the cut's axis takes: 0 for left, 1 for right.
 * @param {Data} data
 * @param {Cut} cut
 * @param {number} piece
 */
export function branchOf(data, cut, piece) {
  if (piece === data.axes[cut.axis].values.length) return cut.blanksLeft ? 0 : 1;
  return (cut.kind === "category" ? piece === cut.piece : piece <= cut.piece) ? 0 : 1;
}
