// The preset and the house rules of the new-match form.

import { latest, t } from "./connection.js";
import { fill, h } from "./dom.js";

/** @typedef {Event & {target: HTMLInputElement}} Edit */
/** @typedef {[value: string, label: string]} Choice */

/** @type {(label: string, control: Child) => HTMLElement} */
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** @type {(values: unknown[]) => Choice[]} */
export const named = (values) =>
  values.map((value) => [String(value), typeof value === "number" ? String(value) : t(`value-${value}`)]);

/** @type {(key: string, options: Choice[], chosen: unknown, set: (value: string) => void) => HTMLElement} */
export const select = (key, options, chosen, set) =>
  h(
    "select",
    { "data-key": key, onchange: (/** @type {Edit} */ event) => set(event.target.value) },
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/**
 * Edits `plan.rules` in place.
 * @param {{game: string, rules: HouseRules}} plan
 * @returns {() => Child} Draws them for the plan's game.
 */
export function houseRules(plan) {
  const [preset, list] = [h("div"), h("div.stack")];
  const details = h("details", {}, h("summary", { "data-key": "rules" }, t("ui-house-rules")), list);

  function drawPreset() {
    const { presets } = latest.wording.games[plan.game];
    /** @param {HouseRules} rules */
    const same = (rules) => Object.keys(rules).every((name) => `${rules[name]}` === `${plan.rules[name]}`);
    const now = Object.keys(presets).find((name) => same(presets[name])) ?? t("ui-own");
    /** @type {Choice[]} */
    const options = [...new Set([...Object.keys(presets), now])].map((name) => [name, name]);
    /** @param {string} name */
    const choose = (name) => {
      plan.rules = { ...(presets[name] ?? plan.rules) };
      draw();
    };
    fill(preset, field(t("ui-preset"), select("preset", options, now, choose)));
  }

  /** @param {[string, Choices]} rule */
  function rule([name, valid]) {
    const [now, label] = [plan.rules[name], t(`rule-${name}`)];
    /** @param {boolean | string} value */
    const set = (value) => {
      plan.rules[name] = value;
      drawPreset();
    };
    if (typeof now === "boolean") {
      const onchange = (/** @type {Edit} */ event) => set(event.target.checked);
      return field(label, h("input", { type: "checkbox", "data-key": name, checked: now, onchange }));
    }
    if (Array.isArray(valid)) return field(label, select(name, named(valid), String(now), set));
    const oninput = (/** @type {Edit} */ { target }) =>
      set(target.validity.valid ? String(target.valueAsNumber) : target.value);
    const limits = { min: valid.least, max: valid.most, required: true };
    return field(label, h("input", { type: "number", "data-key": name, value: now, ...limits, oninput }));
  }

  function draw() {
    drawPreset();
    fill(list, Object.entries(latest.wording.games[plan.game].choices).map(rule));
    return [preset, details];
  }
  return draw;
}
