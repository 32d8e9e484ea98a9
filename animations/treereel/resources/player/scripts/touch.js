/**
 * Takes one finger's drags away from the browser. With `touch-action` alone, Chromium still takes a quick
 * drag for a fling, and swallows the next tap as the one that stops it.
 * @param {HTMLElement} element
 * @param {boolean} upwards whether drags up and down are taken too, or left to scroll the page
 */
export function takeTouchDrags(element, upwards) {
  let [x, y, taken] = [0, 0, upwards];

  /** @param {TouchEvent} event */
  function onStart({ touches: [finger] }) {
    [x, y, taken] = [finger.screenX, finger.screenY, upwards];
  }

  /** @param {TouchEvent} event */
  function onMove(event) {
    const [finger, second] = event.touches;
    taken ||= Math.abs(finger.screenX - x) > Math.abs(finger.screenY - y);
    if (taken && !second && event.cancelable) event.preventDefault();
  }

  element.style.touchAction = upwards ? "pinch-zoom" : "pan-y pinch-zoom";
  element.addEventListener("touchstart", onStart, { passive: true });
  element.addEventListener("touchmove", onMove, { passive: false });
}
