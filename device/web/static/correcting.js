// What the sheets that correct a match have in common.

import { order, t } from "./connection.js";
import { button, die, h, sheet } from "./dom.js";
import { randomName } from "./storage.js";

const phone = randomName();

/**
 * As `order`, but names this phone, so that the same correction from two phones is applied once.
 * @param {Record<string, unknown>} body
 */
export const correct = (body) => order({ ...body, phone });

/**
 * @param {string} faces
 * @param {(face: string) => void} then
 */
export function pickFace(faces, then) {
  /** @param {string} face */
  const pick = (face) =>
    button(
      `face-${face}`,
      die(face),
      () => {
        picker.close();
        then(face);
      },
      { class: "bare" },
    );
  const choices = h("div.hand.choices", { "--dice": faces.length }, [...faces].map(pick));
  const picker = sheet(t("ui-really"), t("ui-close"), choices);
}

/**
 * A folded form for a move in notation.
 * @param {string} title
 * @param {(line: string) => Promise<unknown>} enter Resolves to whether it was entered.
 */
export function missedMove(title, enter) {
  const input = h("input", { required: true, autocapitalize: "none", "aria-label": title });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await enter(input.value)) input.value = "";
  };
  return h(
    "details",
    {},
    h("summary", {}, title),
    h("form.row", { onsubmit }, input, h("button", {}, t("ui-send"))),
    h("p.help", {}, t("ui-enter-help")),
  );
}
