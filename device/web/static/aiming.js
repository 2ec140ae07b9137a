// What the Camera tab and a phone that is the camera both show: the advice, and whether throws count.

import { askWithCode, latest, order, t } from "./connection.js";
import { button, fill, h } from "./dom.js";

/**
 * Wraps `draw` so that it skips unchanged data, which a screen reader would say again.
 * @template Data
 * @param {(data: Data) => void} draw
 * @returns {(data: Data) => void}
 */
function whenChanged(draw) {
  let drawn = "";
  return (data) => {
    if (drawn === JSON.stringify(data)) return;
    drawn = JSON.stringify(data);
    draw(data);
  };
}

/**
 * A list of notes, and a function that updates it.
 * @returns {[HTMLElement, (notes: Record<string, string>) => void]}
 */
export function adviceList() {
  const list = h("div.stack", { "aria-live": "polite" });
  /** @param {Record<string, string>} notes */
  const draw = (notes) =>
    fill(
      list,
      Object.entries(notes).map(([name, text]) => h("p.advice", { "data-name": name }, text)),
    );
  return [list, whenChanged(draw)];
}

export const skipTheCheck = () => askWithCode("/api/aimed", {});

/**
 * The aiming check, and a function that updates it.
 * @returns {[HTMLElement, (check: CameraView["check"]) => void]}
 */
export function aimingCheck() {
  const element = h("div.check", { "aria-live": "polite" });
  /** @param {CameraView["check"]} check */
  const draw = (check) => {
    element.toggleAttribute("data-passed", Boolean(check?.passed));
    fill(
      element,
      check?.said.map((text) => h("p", {}, text)),
      check?.due && button("skip", t("ui-setup-skip"), skipTheCheck),
    );
  };
  return [element, whenChanged(draw)];
}

/**
 * Says whether throws count, with the button that pauses or resumes.
 * @param {On} on
 */
export function countingStatus(on) {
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
