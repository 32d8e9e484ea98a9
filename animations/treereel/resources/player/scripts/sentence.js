import { find, part, write } from "./dom.js";

/** The words under the picture. Screen readers say them when they change. */
export class Sentence {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.box = part(figure, "sentence");
    this.line = find(this.box, "p", HTMLElement);
    this.opening = this.line.textContent;
  }

  /** @param {string} text */
  say(text) {
    write(this.line, text);
  }

  /**
   * Makes the box as tall as the tallest of these needs, so that nothing jumps as they come and go.
   * @param {string[]} texts
   */
  makeRoomFor(texts) {
    for (const old of this.box.querySelectorAll("span")) old.remove();
    for (const text of [...new Set(texts)].sort((a, b) => b.length - a.length).slice(0, 12)) {
      this.box.appendChild(document.createElement("span")).dataset.sentence = text;
    }
  }
}
