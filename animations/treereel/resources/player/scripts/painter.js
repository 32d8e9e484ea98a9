/**
 * The tables of `Drawing`, in backends/web/drawing.py. Lengths are in tenths of a canvas unit.
 * @typedef {object} Drawing
 * @property {string[]} contours SVG paths
 * @property {number[][]} paths a contour and the step to its place, again and again
 * @property {[string | null, string | null, number, number][]} styles fill, stroke, width and opacity
 * @property {number[][]} marks a path and a style; for text, also x, y, scale and whether it is turned
 * @property {number[][]} groups of marks
 */

const GRID = 10;

/** Paints marks that Python laid out. */
export class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Drawing} drawing
   */
  constructor(canvas, drawing) {
    this.canvas = canvas;
    this.drawing = drawing;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    /** @type {Path2D[]} */
    this.contours = [];
    /** @type {Path2D[]} */
    this.paths = [];
    this.scale = 1; // pixels to a canvas unit
  }

  /**
   * Empties the canvas, with as many pixels as it now covers.
   * @param {number} width in canvas units
   */
  clear(width) {
    const { canvas, context } = this;
    const [across, down] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    this.scale = across / width;
    context.resetTransform();
    context.clearRect(0, 0, across, down);
    context.lineCap = "round";
    context.lineJoin = "round";
  }

  /** @param {number} group */
  paint(group) {
    const { context, drawing } = this;
    const unit = this.scale / GRID;
    for (const mark of drawing.groups[group]) {
      const [path, style, x = 0, y = 0, size = 1, turned = 0] = drawing.marks[mark];
      const [fill, stroke, width, opacity] = drawing.styles[style];
      const [along, up] = turned ? [0, size * unit] : [size * unit, 0];
      context.setTransform(along, -up, up, along, x * unit, y * unit);
      context.globalAlpha = opacity;
      if (fill) {
        context.fillStyle = fill;
        context.fill(this.path(path));
      }
      if (stroke && width) {
        context.strokeStyle = stroke;
        context.lineWidth = width;
        context.stroke(this.path(path));
      }
    }
  }

  /** @param {number} index */
  path(index) {
    if (this.paths[index]) return this.paths[index];
    const [path, pieces, place] = [new Path2D(), this.drawing.paths[index], { e: 0, f: 0 }];
    for (let at = 0; at < pieces.length; at += 3) {
      const contour = pieces[at];
      place.e += pieces[at + 1];
      place.f += pieces[at + 2];
      this.contours[contour] ??= new Path2D(this.drawing.contours[contour]);
      path.addPath(this.contours[contour], place);
    }
    this.paths[index] = path;
    return path;
  }
}
