// What the Camera tab and a phone that is the camera both show: the advice, and whether throws count.

import { askWithCode, latest, order, t } from "./connection.js";
import { button, fill, h } from "./dom.js";

/**
 * A list of notes, and a function that updates it. Unchanged notes are not redrawn, or a screen reader would
 * say them again.
 * @returns {[HTMLElement, (notes: Record<string, string>) => void]}
 */
export function adviceList() {
  const list = h("div.stack", { "aria-live": "polite" });
  let drawn = "";
  return [
    list,
    (notes) => {
      if (drawn === JSON.stringify(notes)) return;
      drawn = JSON.stringify(notes);
      fill(
        list,
        Object.entries(notes).map(([name, text]) => h("p.advice", { "data-name": name }, text)),
      );
    },
  ];
}

export const skipTheCheck = () => askWithCode("/api/aimed", {});

/**
 * The aiming check, which is redrawn only when it changes.
 * @returns {[HTMLElement, (check: Sighted["check"]) => void]}
 */
export function aimingCheck() {
  const element = h("div.check", { "aria-live": "polite" });
  let drawn = "";
  return [
    element,
    (check) => {
      if (drawn === JSON.stringify(check)) return;
      drawn = JSON.stringify(check);
      element.toggleAttribute("data-passed", Boolean(check?.passed));
      fill(
        element,
        check?.said.map((text) => h("p", {}, text)),
        check?.due && button("skip", t("ui-setup-skip"), skipTheCheck),
      );
    },
  ];
}

/** @param {On} on */
export function counting(on) {
  const element = h("div.stack.counting", { "aria-live": "polite" });
  let drawn = "";
  on("state", () => {
    const { aiming, paused, language } = latest.state;
    // The clock ticks every second; a button redrawn under a finger would lose the tap.
    if (drawn === `${aiming} ${paused} ${language}`) return;
    drawn = `${aiming} ${paused} ${language}`;
    const pause = button("pause", t(paused ? "ui-resume" : "ui-pause"), () =>
      order({ do: "pause", paused: !paused }),
    );
    const said = paused ? "ui-aim-paused" : aiming ? "ui-aiming" : "ui-aim-counts";
    fill(element, h("p", {}, t(said)), (paused || !aiming) && pause);
  });
  return element;
}
