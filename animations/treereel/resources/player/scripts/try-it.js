import { mark, part, write } from "./dom.js";
import { Live } from "./live.js";
import { unpack } from "./packed.js";

/** The button that swaps the video for its live picture. In a lesson, each part may have its own. */
export class TryIt {
  /**
   * @param {HTMLElement} player
   * @param {import("./sentence.js").Sentence} sentence
   * @param {() => void} onSwap
   */
  constructor(player, sentence, onSwap) {
    this.player = player;
    this.sentence = sentence;
    this.onSwap = onSwap;
    this.button = part(player, "try");
    this.name = this.button.textContent;
    this.button.title = this.name;
    const templates = "DecompressionStream" in window ? [...player.querySelectorAll("template")] : [];
    this.offers = templates.map(({ dataset }) => ({
      first: Number(dataset.first),
      last: Number(dataset.last),
      packed: dataset.packed ?? "",
    }));
    /** @type {(typeof this.offers)[number] | undefined} */
    this.offer = undefined;
    /** @type {Live | undefined} */
    this.live = undefined;
    this.button.onclick = () => this.swap();
  }

  /**
   * Offers the live picture of the step on show, and tells whether its video is over.
   * @param {number} step -1 for the poster
   * @param {number} progress through that step
   */
  offerAt(step, progress) {
    this.offer = this.offers.find(({ first, last }) => first <= Math.max(step, 0) && step <= last);
    this.button.hidden = !this.offer && !this.live;
    return step === this.offer?.last && progress === 1;
  }

  async swap() {
    const { player, button } = this;
    const data = this.offer && !this.live ? await unpack(this.offer.packed) : undefined;
    this.live = data && new Live(player, data, (text) => this.sentence.say(text));
    mark(player, { trying: Boolean(data) });
    part(player, "drawn").hidden = !data;
    if (!data) part(player, "reveal").hidden = true;
    button.title = data ? (button.dataset.video ?? "") : this.name;
    write(button, button.title);
    this.onSwap();
    this.live?.sliders.inputs[0].focus({ preventScroll: true });
    player.scrollIntoView({ block: "nearest" });
  }
}
