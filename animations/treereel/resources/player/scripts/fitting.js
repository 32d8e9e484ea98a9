import { hasOwnPage, is, mark, part } from "./dom.js";
import { choose, fileFor, imageLoads, layoutsOf } from "./layouts.js";

/** @import { Layout } from "./layouts.js" */

const NARROW = 620;
const ROOMY = 900;
const LOW = 440;

/** Sizes a figure's sheet to the room that its page, frame or screen gives, in the layout that reads best. */
export class Fitting {
  /**
   * @param {HTMLElement} figure
   * @param {string} still the address of the author's own picture
   * @param {(layout: Layout) => void} onFit called whenever the sheet may have changed
   */
  constructor(figure, still, onFit) {
    this.figure = figure;
    this.still = still;
    this.onFit = onFit;
    this.layouts = layoutsOf(figure);
    this.layout = this.layouts[0];
    this.choose = choose;
    const later = () => requestAnimationFrame(() => this.fit());
    new ResizeObserver(later).observe(figure);
    addEventListener("resize", later);
  }

  fit() {
    const { figure } = this;
    if (!figure.offsetWidth) return;
    const [stage, sheet] = [part(figure, "stage"), part(figure, "sheet")];
    // Unlike innerHeight, this holds still while a phone's address bar slides away.
    const screen = document.compatMode === "CSS1Compat" ? document.documentElement.clientHeight : innerHeight;
    const low = screen < LOW && innerWidth > 1.2 * screen;
    const fitted = is(figure, "enlarged") || (hasOwnPage(figure) && (low || window.parent !== window));
    mark(figure, { fitted, low: fitted && low });
    figure.style.height = "";
    const width = figure.offsetWidth;
    mark(figure, { narrow: width < NARROW && !is(figure, "low"), roomy: width >= ROOMY && !is(figure, "low") });
    const room = stage.getBoundingClientRect();
    const height = fitted ? room.height : screen - (figure.offsetHeight - room.height);
    const { layout, scale } = this.choose(this.layouts, stage.clientWidth, height, !fitted);
    sheet.style.width = `${layout.width * scale}px`;
    sheet.style.height = `${layout.height * scale}px`;
    // A frame may be taller than the phone, so what the picture leaves of it goes below the buttons.
    if (fitted && is(figure, "narrow") && !is(figure, "enlarged")) {
      figure.style.height = `${figure.offsetHeight - room.height + layout.height * scale}px`;
    }
    if (layout !== this.layout && layout.name) this.checkPublished(layout);
    this.layout = layout;
    this.onFit(layout);
  }

  /**
   * A site may have published only the author's own files.
   * @param {Layout} layout
   */
  async checkPublished(layout) {
    if ((await imageLoads(fileFor(this.still, layout))) || !(await imageLoads(this.still))) return;
    this.layouts = this.layouts.filter((one) => one !== layout);
    this.fit();
  }
}
