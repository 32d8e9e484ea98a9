import { hasOwnPage } from "./dom.js";

/**
 * On its own page a figure hears every key; in another's, only while the focus is in it.
 * @param {HTMLElement} figure
 * @param {(event: KeyboardEvent) => (() => unknown) | undefined} actionFor
 */
export function listenForKeys(figure, actionFor) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const action = event.altKey || event.ctrlKey || event.metaKey ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
  (hasOwnPage(figure) ? document.documentElement : figure).addEventListener("keydown", onKey);
}
