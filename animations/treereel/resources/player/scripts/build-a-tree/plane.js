import { find, part, write } from "../dom.js";
import { borders, grip, stretches } from "./cells.js";
import { dotPainter, make, shadeOf, surface } from "./drawing.js";

/** @import { Axis, Cut, Data } from "./data.js" */
/** @import { TreeNode } from "./node.js" */

const MARGIN = 14;

/**
 * @param {Pick<Axis, "labels">} axis
 * @param {number} length
 */
function labelsFor(axis, length) {
  return axis.labels.findLast((labels, at) => !at || labels.length <= length) ?? { title: "", ticks: [] };
}

/** The rows as dots, over the cells of a tree. */
export class Plane {
  /**
   * @param {HTMLElement} element
   * @param {Data} data
   */
  constructor(element, data) {
    this.element = element;
    this.data = data;
    this.plot = part(element, "plot");
    this.upright = data.strip ?? data.axes[1];
    this.width = 0;
    this.height = 0;
  }

  /** @param {number} room the height that the screen can spare */
  fit(room) {
    const { element, data } = this;
    const tallest = element.clientWidth * (this.upright.labels.length ? 0.9 : 0.4);
    this.height = Math.round(Math.min(Math.max(room, 200), tallest));
    element.style.setProperty("--treereel-plot-height", `${this.height}px`);
    const up = labelsFor(this.upright, this.height);
    write(part(element, "y-title"), up.title);
    const heights = up.ticks.map(([share, text]) => {
      const tick = make("span", "", text);
      tick.style.translate = `0 calc(${this.y(share)}px - 50%)`;
      return tick;
    });
    part(element, "y-ticks").replaceChildren(...heights);

    this.width = this.plot.clientWidth;
    const across = labelsFor(data.axes[0], this.width);
    write(part(element, "x-title"), across.title);
    const strip = part(element, "x-ticks");
    strip.replaceChildren();
    for (const [share, text] of across.ticks) this.centre(strip.appendChild(make("span", "", text)), share);
  }

  /**
   * Puts a label over or under a place on the plot, and keeps it inside the element.
   * @param {HTMLElement} label
   * @param {number} share
   */
  centre(label, share) {
    const [whole, plot] = [this.element, this.plot].map((one) => one.getBoundingClientRect());
    const { width } = label.getBoundingClientRect();
    const left = Math.max(Math.min(plot.left + this.x(share) - width / 2, whole.right - width), whole.left);
    label.style.left = `${left - (label.parentElement?.getBoundingClientRect().left ?? 0)}px`;
  }

  /** @param {number} share */
  x(share) {
    return share * this.width;
  }

  /** @param {number} share */
  y(share) {
    return (1 - share) * this.height;
  }

  /** @param {PointerEvent} event */
  sharesAt({ clientX, clientY }) {
    const box = this.plot.getBoundingClientRect();
    return [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
  }

  /**
   * @param {TreeNode} root
   * @param {number[]} rows
   * @param {TreeNode | null} picked a cell to frame; its own cut is the one that is being tried
   */
  draw(root, rows, picked = null) {
    const { theme, axes } = this.data;
    const pen = surface(find(this.plot, "canvas", HTMLCanvasElement), this.width, this.height, MARGIN);
    /** @type {(path: Path2D, colour: string, width: number, dashes?: number[]) => void} */
    const stroke = (path, colour, width, dashes = []) => {
      Object.assign(pen, { strokeStyle: colour, lineWidth: width }).setLineDash(dashes);
      pen.stroke(path);
    };
    for (const leaf of root.leaves) Object.assign(pen, { fillStyle: shadeOf(leaf).tint }).fill(this.boxes(leaf));
    for (const [axis, { breaks }] of axes.entries()) stroke(this.lines(root, axis, breaks), theme.quiet, 1, [1.5, 4.5]);
    stroke(this.lines(root, 1, [0]), theme.quiet, 1);
    this.dots(pen, root, rows);
    for (const node of root.nodes) {
      if (node.cut && node !== picked) stroke(this.cutLines(node, node.cut), theme.text, node.depth ? 1.25 : 1.75);
    }
    if (picked?.parent) stroke(this.boxes(picked), theme.attention, picked.cut ? 2 : 3.5);
    if (!picked?.cut) return;
    stroke(this.cutLines(picked, picked.cut), theme.attention, 3);
    this.handle(pen, picked, picked.cut);
  }

  /** @param {TreeNode} node */
  boxes(node) {
    const path = new Path2D();
    for (const across of stretches(node, 0)) {
      for (const up of stretches(node, 1)) {
        // On whole pixels, neighbouring cells meet without a hairline between them.
        const [left, right] = across.map((share) => Math.round(this.x(share)));
        const [bottom, top] = up.map((share) => Math.round(this.y(share)));
        path.rect(left, top, right - left, bottom - top);
      }
    }
    return path;
  }

  /**
   * @param {TreeNode} node
   * @param {Cut} cut
   */
  cutLines(node, cut) {
    return this.lines(node, cut.axis, borders(node, cut));
  }

  /**
   * Lines through a cell, at places along one axis.
   * @param {TreeNode} node
   * @param {number} axis
   * @param {number[]} places
   */
  lines(node, axis, places) {
    const path = new Path2D();
    for (const place of places) {
      for (const [from, to] of stretches(node, 1 - axis)) {
        path.moveTo(...this.point(axis, place, from));
        path.lineTo(...this.point(axis, place, to));
      }
    }
    return path;
  }

  /**
   * @param {number} axis
   * @param {number} along it
   * @param {number} other along the other axis
   * @returns {[number, number]}
   */
  point(axis, along, other) {
    return axis ? [this.x(other), this.y(along)] : [this.x(along), this.y(other)];
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {TreeNode} root
   * @param {number[]} rows
   */
  dots(pen, root, rows) {
    const { data } = this;
    const [paint, heights] = [dotPainter(data, pen), this.upright.places];
    const radius = Math.min(Math.max(0.2 * Math.sqrt((this.width * this.height) / rows.length), 2.6), 6);
    for (const row of rows) {
      const isMistake = !data.shades && root.predict(row) !== data.targets[row];
      paint(data.kinds[row], this.x(data.axes[0].places[row]), this.y(heights[row]), radius, isMistake);
    }
  }

  /**
   * A knob with two arrows, at the end of the line so that it hides few dots.
   * @param {CanvasRenderingContext2D} pen
   * @param {TreeNode} node
   * @param {Cut} cut
   */
  handle(pen, node, cut) {
    const { theme } = this.data;
    const end = Math.max(...stretches(node, 1 - cut.axis).flat());
    pen.translate(...this.point(cut.axis, grip(node, cut), end));
    pen.rotate((cut.axis * Math.PI) / 2);
    const knob = new Path2D("M-6-7h12a7 7 0 0 1 0 14h-12a7 7 0 0 1 0-14z");
    Object.assign(pen, { strokeStyle: theme.background, lineWidth: 2, fillStyle: theme.attention }).stroke(knob);
    pen.fill(knob);
    Object.assign(pen, { fillStyle: theme.onAttention }).fill(new Path2D("M-9 0l6-4v8zM9 0l-6-4v8z"));
  }
}
