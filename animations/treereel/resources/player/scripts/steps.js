import { find, mark, part, write } from "./dom.js";

/** The list of steps, and the timeline: a segment for each step, or for each chapter of a lesson. */
export class Steps {
  /**
   * @param {HTMLElement} player
   * @param {(index: number) => void} onChoice
   */
  constructor(player, onChoice) {
    this.count = part(player, "count");
    this.list = find(player, "details", HTMLDetailsElement);
    this.all = [...player.querySelectorAll("ol button")]
      .filter((button) => button instanceof HTMLButtonElement)
      .map((button) => ({
        button,
        sentence: button.textContent,
        start: Number(button.dataset.start),
        still: Number(button.dataset.still),
        chapter: button.closest("li")?.previousElementSibling?.closest(".treereel-chapter")?.textContent,
      }));
    const chaptered = this.all[0].chapter !== undefined;
    mark(player, { chaptered });
    const firsts = this.all.flatMap((step, index) => (!chaptered || step.chapter !== undefined ? [index] : []));
    this.segments = firsts.map((first, at) => {
      const element = part(player, "timeline").appendChild(document.createElement("span"));
      const length = (firsts[at + 1] ?? this.all.length) - first;
      element.title = this.all[first].chapter ?? this.all[first].sentence;
      element.style.flexGrow = String(length);
      element.onclick = () => onChoice(first);
      return { element, first, length };
    });
    this.all.forEach(({ button }, index) => {
      button.disabled = false;
      button.onclick = () => {
        this.close();
        onChoice(index);
      };
    });
    this.list.ontoggle = () => this.list.open && this.bringIntoSight();
    this.list.onkeydown = (event) => event.key === "Escape" && this.close();
    player.addEventListener("click", (event) => event.composedPath().includes(this.list) || this.close());
  }

  close() {
    if (!this.list.open) return;
    if (this.list.contains(document.activeElement)) this.list.closest("figure")?.focus({ preventScroll: true });
    this.list.open = false;
  }

  bringIntoSight() {
    find(this.list, "ol", HTMLElement).scrollIntoView({ block: "nearest" });
    this.list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {number} index -1 before the first
   * @param {number} progress through that step
   */
  show(index, progress) {
    for (const { element, first, length } of this.segments) {
      const done = Math.min(Math.max((index + progress - first) / length, 0), 1);
      element.style.setProperty("--treereel-done", `${100 * done}%`);
    }
    this.all.forEach(({ button }, at) => {
      if (at === index) button.setAttribute("aria-current", "step");
      else button.removeAttribute("aria-current");
    });
    const chapter = this.all.findLast((step, at) => at <= index && step.chapter)?.chapter;
    write(this.count, index < 0 ? "" : `${index + 1} / ${this.all.length}${chapter ? ` · ${chapter}` : ""}`);
  }
}
