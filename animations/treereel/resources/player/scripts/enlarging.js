import { is, mark, part } from "./dom.js";

const COVER = "position:fixed;inset:0;z-index:2147483647;margin:0;padding:0;border:0;width:100%;height:100%";
const UNBOUNDED = "min-height:0;max-height:none;max-width:none;aspect-ratio:auto";

/**
 * Makes the figure's button fill the screen. An iPhone has no full screen, so there it fills the window.
 * @param {HTMLElement} figure
 * @param {() => void} onChange
 * @returns {() => Promise<void>} what the button does
 */
export function offerEnlarging(figure, onChange) {
  const button = part(figure, "enlarge");
  const names = [button.title, button.dataset.close ?? ""];
  /** @type {(() => void) | undefined} */
  let uncover;

  function update() {
    const enlarged = document.fullscreenElement === figure || uncover !== undefined;
    if (enlarged === is(figure, "enlarged")) return;
    mark(figure, { enlarged });
    button.title = names[Number(enlarged)];
    button.setAttribute("aria-label", button.title);
    // Space would press the button again, where the viewer means to pause.
    figure.focus({ preventScroll: true });
    onChange();
  }

  async function toggle() {
    if (document.fullscreenElement === figure) return document.exitFullscreen();
    if (uncover) {
      uncover();
      uncover = undefined;
    } else {
      try {
        await figure.requestFullscreen();
      } catch {
        uncover = coverWindow(figure);
      }
    }
    update();
  }

  button.onclick = toggle;
  figure.addEventListener("fullscreenchange", update);
  addEventListener("keydown", (event) => event.key === "Escape" && uncover && toggle());
  return toggle;
}

/**
 * @param {HTMLElement} figure
 * @returns {(() => void) | undefined} how to undo it
 */
function coverWindow(figure) {
  if (window.parent === window) return cover(figure);
  const frame = /** @type {HTMLElement | null} */ (window.frameElement);
  if (frame) return cover(frame);
  // A frame from another site cannot grow, but its page can have a tab of its own.
  return figure.closest(".treereel-page") && open(location.href, "_blank") ? undefined : cover(figure);
}

/**
 * A popover lies over everything, whatever the styles of the elements around it.
 * @param {HTMLElement} element
 */
function cover(element) {
  const style = element.style.cssText;
  element.style.cssText += `;${COVER};${UNBOUNDED}`;
  element.setAttribute("popover", "manual");
  element.showPopover?.();
  return () => {
    element.removeAttribute("popover");
    element.style.cssText = style;
  };
}
