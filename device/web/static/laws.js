// How the table's house rules differ from the preset, and the laws as it plays them.

import { ask, t, toast } from "./connection.js";
import { button, h, sheet } from "./dom.js";

async function lawsSheet() {
  /** @type {Reply<{law: string, text: string, rules: {text: string, changed: boolean}[]}[]>} */
  const { ok, data } = await ask("/api/laws");
  if (!ok) return toast(data.error);
  const laws = data.map(({ law, text, rules }) => {
    const house = rules.map((rule) => h(rule.changed ? "strong" : "small", {}, rule.text));
    return h("p.law", {}, h("abbr", {}, law), h("span.as-played", {}, text, house));
  });
  sheet(t("ui-laws"), t("ui-close"), laws);
}

/**
 * What the match is for, what it is played to, and whatever is unusual in its rules.
 * @param {State} state
 */
export const terms = ({ night, target, house }) =>
  [night.tie, target, ...house, night.friendly && t("value-friendly")].filter(Boolean).join(" · ");

/** @param {State} state */
export const termsButton = (state) => button("laws", terms(state), lawsSheet, { class: "bare terms" });
