// The fair-dice check, as a chart for each player.

import { ask, t } from "./connection.js";
import { button, die, fill, h } from "./dom.js";

/** @param {Fairness} fairness */
function chart({ player, faces, counts, verdict }) {
  const most = Math.max(1, ...counts);
  const fair = counts.reduce((a, b) => a + b) / counts.length;
  return h(
    "figure.chart",
    {},
    h("strong", {}, player),
    h(
      "div.bars",
      { "--fair": fair / most },
      counts.map((count) => h("span", { "--share": count / most }, h("b", {}, count))),
    ),
    h("div.faces", {}, [...faces].map(die)),
    h("figcaption", {}, verdict),
  );
}

/** @param {number | "now"} id */
export function fairDice(id) {
  const element = h("div.stack");
  /** @type {Promise<Reply<Record<string, Fairness[]>>>} */
  const asked = ask(`/api/match/${id}/fair`);
  asked.then(({ ok, data }) => {
    if (!ok) return;
    /** @param {string} span */
    const show = (span) => {
      const choices = Object.entries({ match: "ui-this-match", evening: "ui-evening" }).map(([name, label]) =>
        button(`fair-${name}`, t(label), () => show(name), { "aria-pressed": String(name === span) }),
      );
      fill(
        element,
        h("h2", {}, t("ui-fair")),
        h("div.row", {}, choices),
        h("div.charts", {}, data[span].map(chart)),
        h("p.help", {}, t("ui-fair-help")),
      );
    };
    show("match");
  });
  return element;
}
