import { hasOwnPage, mark, part, startAll, windowHeight } from "../dom.js";
import { unpack } from "../packed.js";
import { Bench } from "./bench.js";
import { listenToKeys, listenToPointer, listenToTools } from "./input.js";
import { drawLegend } from "./legend.js";
import { Results } from "./results.js";
import { Words } from "./words.js";

// The height of what should be seen with the plot: on a phone all the tools, and else the sentence.
const [STACKED, SIDE_BY_SIDE] = [425, 240];

startAll("builder", async (figure) => {
  const words = new Words(await unpack(figure.dataset.exercise ?? ""));
  part(figure, "desk").hidden = false;
  drawLegend(part(figure, "legend"), words.data);
  const [bench, results] = [new Bench(figure, words), new Results(figure, words)];
  listenToTools(bench);
  listenToPointer(bench);
  listenToKeys(bench);

  // A frame from the same site can be made as tall as the growing tree, so that it never scrolls.
  const frame = /** @type {HTMLElement | null} */ (hasOwnPage(figure) ? frameElement : null);
  const shown = frame?.ownerDocument ?? document;
  let fitted = "";
  function fit() {
    if (!figure.clientWidth) return;
    const room = windowHeight(shown) - (figure.clientWidth < 600 ? STACKED : SIDE_BY_SIDE);
    const view = bench.element.hidden ? results : bench;
    const state = [figure.clientWidth, room, devicePixelRatio, view === bench].join();
    if (state !== fitted) view.fit(room);
    fitted = state;
    frame?.style.setProperty("height", `${figure.offsetHeight + 1 + frame.offsetHeight - frame.clientHeight}px`);
    frame?.style.setProperty("box-sizing", "border-box");
  }

  /** @param {boolean} revealed */
  function reveal(revealed) {
    mark(figure, { revealed });
    [bench.element.hidden, results.element.hidden] = [revealed, !revealed];
    if (revealed) results.show(bench.growing.root);
    fit();
    if (!revealed) bench.tell(words.say("test_is_seen"));
    (revealed ? results.table : bench.plane.element).focus({ preventScroll: true });
    part(figure, "head").scrollIntoView({ block: "nearest" });
  }

  part(figure, "reveal").onclick = () => reveal(true);
  part(figure, "back").onclick = () => reveal(false);
  fit();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(figure);
  addEventListener("resize", fit);
});
