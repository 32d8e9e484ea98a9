/**
 * @typedef {object} Slider
 * @property {string} name
 * @property {string[]} readings
 * @property {number} start
 */

/** The browser's own sliders, which bring their keys and their meaning for screen readers. */
export class Sliders {
  /**
   * @param {HTMLElement} box
   * @param {Slider[]} sliders
   * @param {boolean} oneAtATime
   * @param {() => void} onMove
   * @param {() => void} onChoice
   */
  constructor(box, sliders, oneAtATime, onMove, onChoice) {
    this.sliders = sliders;
    this.menu = document.createElement("select");
    this.menu.setAttribute("aria-label", box.dataset.choose ?? "");
    this.menu.append(...sliders.map(({ name }) => new Option(name)));
    this.menu.onchange = onChoice;
    this.oneAtATime = oneAtATime && sliders.length > 1;
    this.labels = sliders.map(({ name }) => {
      const label = document.createElement("label");
      label.appendChild(document.createElement("span")).textContent = name;
      return label;
    });
    this.inputs = sliders.map(({ name, readings, start }, index) => {
      const input = this.labels[index].appendChild(document.createElement("input"));
      input.setAttribute("aria-label", name);
      return Object.assign(input, { type: "range", max: readings.length - 1, value: start, oninput: onMove });
    });
    box.replaceChildren(...(this.oneAtATime ? [this.menu] : []), ...this.labels);
  }

  get chosen() {
    return this.menu.selectedIndex;
  }

  get positions() {
    return this.inputs.map((input) => input.valueAsNumber);
  }

  /** @param {number} index */
  offers(index) {
    return !this.oneAtATime || index === this.chosen;
  }

  show() {
    this.inputs.forEach((input, index) => {
      input.setAttribute("aria-valuetext", this.sliders[index].readings[input.valueAsNumber]);
      this.labels[index].hidden = !this.offers(index);
    });
  }
}
