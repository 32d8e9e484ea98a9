import { hasOwnPage } from "./dom.js";

/**
 * On its own page a figure hears every key; in another's, only while the focus is in it.
 * @param {HTMLElement} figure
 * @param {(key: string) => (() => unknown) | undefined} actionFor
 */
export function listenForKeys(figure, actionFor) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const own = event.key === " " ? "button, summary, select" : "input, select";
    const action = event.target instanceof Element && event.target.matches(own) ? undefined : actionFor(event.key);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
  (hasOwnPage(figure) ? document.documentElement : figure).addEventListener("keydown", onKey);
}
