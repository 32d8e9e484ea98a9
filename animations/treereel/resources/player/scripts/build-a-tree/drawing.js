/** @import { Data } from "./data.js" */
/** @import { TreeNode } from "./node.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} name a class, without its prefix
 * @param {(Node | string)[]} content strings stay text
 */
export function make(tag, name, ...content) {
  const element = document.createElement(tag);
  if (name) element.className = `treereel-${name}`;
  element.append(...content);
  return element;
}

/**
 * Clears a canvas and gives it a size in CSS pixels, with a margin around its origin for what overhangs.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function surface(canvas, width, height, margin = 0) {
  const density = Math.max(Math.ceil(devicePixelRatio), 2);
  const [wide, high] = [width + 2 * margin, height + 2 * margin].map(Math.ceil);
  [canvas.width, canvas.height] = [wide * density, high * density];
  Object.assign(canvas.style, { left: `${-margin}px`, top: `${-margin}px`, width: `${wide}px`, height: `${high}px` });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(density, density);
  pen.translate(margin, margin);
  return pen;
}

/**
 * A function that paints one dot.
 * @param {Data} data
 * @param {CanvasRenderingContext2D} pen
 * @returns {(kind: number, x: number, y: number, radius: number, hollow?: boolean) => void}
 */
export function dotPainter(data, pen) {
  const outlines = new Map(Object.entries(data.dots).map(([kind, dot]) => [Number(kind), new Path2D(dot.outline)]));
  const { a: density, e: margin } = pen.getTransform();
  return (kind, x, y, radius, hollow = false) => {
    const outline = outlines.get(kind) ?? new Path2D();
    /** @type {(size: number, colour: string) => void} */
    const stamp = (size, colour) => {
      pen.setTransform(size * density, 0, 0, size * density, margin + x * density, margin + y * density);
      pen.fillStyle = colour;
      pen.fill(outline);
    };
    stamp(radius * 1.18, data.theme.background);
    stamp(radius, data.dots[kind].colour);
    if (hollow) stamp(radius * 0.62, data.theme.background);
    pen.setTransform(density, 0, 0, density, margin, margin);
  };
}

/**
 * The tint of a node's prediction, the colour of text on it, and for a number its place on the scale.
 * @param {TreeNode} node
 */
export function shadeOf({ data: { classes, shades, theme }, tally: { value } }) {
  if (!shades) return { tint: classes.find(({ code }) => code === value)?.tint ?? "", ink: theme.text, share: 0 };
  const step = shades.limits.filter((limit) => limit < value).length;
  return { tint: shades.tints[step], ink: shades.inks[step], share: step / shades.limits.length };
}

/**
 * A bar of a node's classes, or of its mean.
 * @param {TreeNode} node
 */
export function mixBar(node) {
  const { data, tally } = node;
  const parts = data.shades
    ? [{ share: shadeOf(node).share, colour: data.theme.fit }]
    : data.classes.map(({ code, colour }) => ({ share: tally.counts[code] / tally.n, colour }));
  const bar = make("span", "mix");
  for (const { share, colour } of parts) {
    Object.assign(bar.appendChild(make("i", "")).style, { width: `${100 * share}%`, background: colour });
  }
  return bar;
}
