import { hasOwnPage, is, mark, part, windowHeight } from "./dom.js";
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
    let layout = this.size(false);
    // A frame from another site cannot measure the window around it, only the screen.
    const seen = frameElement ? windowHeight(frameElement.ownerDocument) : screen.height;
    if (figure.style.height && figure.offsetHeight > seen) layout = this.size(true);
    if (layout !== this.layout && layout.name) this.checkPublished(layout);
    this.layout = layout;
    this.onFit(layout);
  }

  /** @param {boolean} tight whether the sentence and timeline give way, to lift the buttons into sight */
  size(tight) {
    const { figure } = this;
    const [stage, sheet] = [part(figure, "stage"), part(figure, "sheet")];
    const screen = windowHeight(document);
    const low = screen < LOW && innerWidth > 1.2 * screen;
    const fitted = is(figure, "enlarged") || (hasOwnPage(figure) && (low || window.parent !== window));
    mark(figure, { fitted, low: fitted && low, tight });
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
    return layout;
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
