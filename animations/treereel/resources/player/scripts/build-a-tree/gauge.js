import { find, mark, part, write } from "../dom.js";
import { make, mixBar } from "./drawing.js";

/** @import { Growing } from "./growing.js" */
/** @import { Words } from "./words.js" */

/**
 * The two sides of the cut that is being tried or has just been made, and its gain as a part of the impurity.
 * @param {HTMLElement} gauge
 * @param {Growing} growing
 * @param {Words} words
 */
export function showGauge(gauge, growing, words) {
  const cell = growing.cell ?? growing.history.at(-1);
  const offer = growing.cell ? growing.offer : cell?.offers(cell.cut?.axis ?? 0).find(({ cut }) => cut === cell.cut);
  mark(gauge, { idle: !offer });
  const sides = cell && offer ? cell.sides(offer.cut) : [];
  for (const [branch, box] of gauge.querySelectorAll(".treereel-branch").entries()) {
    const side = sides[branch];
    box.replaceChildren();
    if (!offer) continue;
    const answer = make("b", "", words.answer(offer.cut, branch));
    box.append(answer, make("span", "", words.rows(side)), mixBar(side), make("span", "", words.impurity(side)));
  }
  write(find(gauge, ".treereel-gain b", HTMLElement), words.amount(offer?.gain ?? 0));
  write(part(gauge, "before"), cell && offer ? words.say("cell_impurity", { impurity: words.impurity(cell) }) : "");
  const share = (/** @type {number} */ gain) => `${(100 * gain) / (cell?.tally.impurity || 1)}%`;
  find(gauge, ".treereel-meter i", HTMLElement).style.width = share(offer?.gain ?? 0);
  const record = find(gauge, ".treereel-meter i + i", HTMLElement);
  record.style.left = share(growing.bestTried);
  record.hidden = !growing.offer;
}
