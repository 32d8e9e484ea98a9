/**
 * One way that the picture was laid out. Its sides are in canvas units.
 * @typedef {object} Layout
 * @property {number} index
 * @property {string} name as in its files; the author's own has none
 * @property {number} width
 * @property {number} height
 */

/** CSS pixels to a canvas unit at which the smallest label, of 22 units, is 10 pixels high. */
export const LEGIBLE = 10 / 22;

/**
 * @param {HTMLElement} figure
 * @returns {Layout[]} the author's first
 */
export function layoutsOf(figure) {
  return (figure.dataset.layouts ?? "").split(" ").map((entry, index) => {
    const [name, sides] = entry.split(":");
    const [width, height] = sides.split("x").map(Number);
    return { index, name, width, height };
  });
}

/**
 * @param {string} address of one of the author's own files
 * @param {Layout} layout
 */
export function fileFor(address, layout) {
  return layout.name ? address.replace(/\.\w+(?=$|[?#])/, `.${layout.name}$&`) : address;
}

/**
 * The first layout that is legible in the room, or else the one that comes nearest.
 * @param {Layout[]} layouts
 * @param {number} width
 * @param {number} height
 * @param {boolean} scrolls whether the picture may be taller than the room
 */
export function choose(layouts, width, height, scrolls) {
  /** @param {Layout} layout */
  const scale = (layout) => Math.min(width / layout.width, height / layout.height);
  const wideEnough = layouts.filter((layout) => width / layout.width >= LEGIBLE);
  const best = (scrolls && wideEnough.length ? wideEnough : layouts).reduce((a, b) => (scale(b) > scale(a) ? b : a));
  const layout = layouts.find((one) => scale(one) >= LEGIBLE) ?? best;
  const least = scrolls ? Math.min(width / layout.width, LEGIBLE * 1.01) : 0;
  return { layout, scale: Math.max(scale(layout), least, 0) };
}

/**
 * @param {string} address
 * @returns {Promise<boolean>}
 */
export function imageLoads(address) {
  return new Promise((tell) => {
    const image = new Image();
    image.onload = () => tell(true);
    image.onerror = () => tell(false);
    image.src = address;
  });
}
