// League tables and ties, as the League tab and the TV both draw them.

import { ask, keyIn, latest, t } from "./connection.js";
import { button, h } from "./dom.js";

/** @type {Column[]} */
export const COLUMNS = ["played", "won", "drawn", "lost", "points"];

/**
 * @param {Child} title
 * @param {Standing[]} rows
 * @param {{columns?: Column[], open?: (id: string) => void}} options With `open`, each name is a button.
 */
export function table(title, rows, { columns = COLUMNS, open } = {}) {
  const headings = columns.map((name) => h("th", { scope: "col" }, t(`ui-${name}`)));
  /** @param {Standing} row */
  const line = (row) => {
    const name = open
      ? button(`player-${row.name}`, row.name, () => open(row.person), { class: "bare name" })
      : h("span.name", {}, row.name);
    const counts = columns.map((column) => h("td", {}, row[column]));
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, name, row.placed_by && h("small", {}, row.placed_by)),
      counts,
    );
  };
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, title), headings)),
    h("tbody", {}, rows.map(line)),
  );
}

/**
 * Each side's name, what stands beside it, and whether it won.
 * @param {Tie} tie
 */
export const sidesOf = ({ players, score, winner, how }) =>
  players.map((player, side) => {
    const won = Boolean(player) && /** @type {Person} */ (player).id === winner;
    const walkover = how === "walkover" && (won ? t("ui-by-walkover") : "✕");
    return {
      name: player ? player.name : player === null ? "…" : "–",
      beside: String(score?.[side] ?? (walkover || "")),
      won,
    };
  });

/**
 * @param {Tie} tie
 * @param {() => void} [open]
 */
export function tieBox(tie, open) {
  const sides = sidesOf(tie);
  const rows = sides.map(({ name, beside, won }) =>
    h("span", { "data-won": won }, h("span.name", {}, name), h("b", {}, beside)),
  );
  const props = { class: "tie", "data-open": tie.open };
  return open ? button(`tie-${tie.id}`, rows, open, props) : h("div", props, rows);
}

/** @param {ChampionshipHeading} of */
export const champions = ({ champions: names }) =>
  names.length > 0 && h("p.awaited", {}, `${t("ui-champion")}: `, h("bdi", {}, names.join(", ")));

/**
 * Fetches a route and draws its data, now and whenever the night changes.
 * @template Data
 * @param {On} on
 * @param {() => string} route
 * @param {(data: Data) => void} draw
 * @returns {() => void} To be called when the route changes.
 */
export function follow(on, route, draw) {
  let asked = "";
  async function refresh() {
    const mine = `${keyIn(latest.state.version)} ${latest.state.night.serial} ${route()}`;
    if (asked === mine) return;
    asked = mine;
    /** @type {Reply<Data>} */
    const reply = await ask(route());
    if (asked !== mine) return;
    if (reply.ok) draw(reply.data);
    else asked = "";
  }
  on("state", refresh);
  return refresh;
}
