import { find, is, mark, part, startAll } from "./dom.js";
import { offerEnlarging } from "./enlarging.js";
import { Fitting } from "./fitting.js";
import { choose, fileFor, LEGIBLE } from "./layouts.js";

const ZOOMED = 1.4 * LEGIBLE;
const ON_A_DESK = 0.7 * LEGIBLE;

startAll("figure", (figure) => {
  const image = find(figure, "img", HTMLImageElement);
  const [stage, zoom] = [part(figure, "stage"), part(figure, "zoom")];
  const address = image.src;
  const fitting = new Fitting(figure, address, (layout) => {
    if (image.src !== fileFor(address, layout)) image.src = fileFor(address, layout);
  });

  // A phone's layout may leave out details, so the author's own is kept for zooming and for desks.
  fitting.choose = (layouts, width, height, scrolls) => {
    const own = choose([layouts[0]], width, height, scrolls);
    if (is(figure, "zoomed")) return { ...own, scale: Math.max(1.5 * own.scale, ZOOMED) };
    const onADesk = own.scale >= ON_A_DESK && innerHeight > 440 && matchMedia("(pointer: fine)").matches;
    return onADesk ? own : choose(layouts, width, height, scrolls);
  };

  /** @param {boolean} zoomed */
  function setZoom(zoomed) {
    mark(figure, { zoomed });
    zoom.setAttribute("aria-pressed", String(zoomed));
    fitting.fit();
    stage.scrollTo((stage.scrollWidth - stage.clientWidth) / 2, 0);
  }

  const enlarge = offerEnlarging(figure, () => setZoom(false));
  image.onclick = () => (is(figure, "zoomed") ? setZoom(false) : enlarge());
  zoom.onclick = () => setZoom(!is(figure, "zoomed"));
  fitting.fit();
  image.loading = "eager"; // it was put off until the layout was chosen
});
