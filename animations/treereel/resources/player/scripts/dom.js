/**
 * The element that a template is known to hold.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(root, selector, kind) {
  const found = root.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`treereel: no ${selector} in the block`);
  return found;
}

/**
 * @param {ParentNode} root
 * @param {string} name a class, without its prefix
 */
export function part(root, name) {
  return find(root, `.treereel-${name}`, HTMLElement);
}

/**
 * @param {Element} element
 * @param {Record<string, boolean>} states classes, without their prefix
 */
export function mark(element, states) {
  for (const [name, on] of Object.entries(states)) element.classList.toggle(`treereel-${name}`, on);
}

/**
 * @param {Element} element
 * @param {string} state
 */
export function is(element, state) {
  return element.classList.contains(`treereel-${state}`);
}

/**
 * Leaves equal text alone, which a screen reader would otherwise say again.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text = "") {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Each pasted block brings its script, which starts the figures of its kind that are not yet live.
 * @param {string} kind
 * @param {(figure: HTMLElement) => void} start
 */
export function startAll(kind, start) {
  for (const figure of document.querySelectorAll(`.treereel-${kind}:not(.treereel-live)`)) {
    if (!(figure instanceof HTMLElement)) continue;
    mark(figure, { live: true });
    figure.tabIndex = -1; // a click on the picture brings the keys here
    start(figure);
  }
}

/**
 * Whether the figure is on the page that was written for it, and not pasted into another.
 * @param {Element} figure
 */
export function hasOwnPage(figure) {
  return figure.matches(".treereel-page > .treereel > figure");
}

/**
 * Unlike innerHeight, this holds still while a phone's address bar slides away.
 * @param {Document} shown
 */
export function windowHeight(shown) {
  return shown.compatMode === "CSS1Compat" ? shown.documentElement.clientHeight : (shown.defaultView?.innerHeight ?? 0);
}
