// League tables and tournaments, as the League tab and the TV both draw them.

import { ask, latest, t } from "./connection.js";
import { button, h } from "./dom.js";

/** @typedef {Exclude<keyof Standing, "name">} Column */

/** @type {Column[]} */
const COLUMNS = ["played", "won", "drawn", "lost", "points"];

/**
 * @param {Child} title
 * @param {Standing[]} rows
 * @param {{columns?: Column[], open?: (name: string) => void}} options With `open`, each name is a button.
 */
export function table(title, rows, { columns = COLUMNS, open } = {}) {
  const headings = columns.map((name) => h("th", { scope: "col" }, t(`ui-${name}`)));
  /** @param {Standing} row */
  const line = (row) => {
    const name = open
      ? button(`player-${row.name}`, row.name, () => open(row.name), { class: "bare name" })
      : h("span.name", {}, row.name);
    const counts = columns.map((column) => h("td", {}, row[column]));
    return h("tr", {}, h("th", { scope: "row" }, name), counts);
  };
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, title), headings)),
    h("tbody", {}, rows.map(line)),
  );
}

/** @param {Tournament} tournament */
export function bracket({ rounds }) {
  /** @param {Tournament["rounds"][number]["ties"][number]} tie */
  const sides = ({ players, score, winner }) =>
    players.map((name, side) =>
      h(
        "p",
        { "data-won": name !== null && name === winner },
        h("span.name", {}, name ?? "…"),
        h("b", {}, score?.[side]),
      ),
    );
  const columns = rounds.map(({ name, ties }) =>
    h(
      "div.round",
      {},
      h("h3", {}, name),
      ties.map((tie) => h("div.tie", {}, sides(tie))),
    ),
  );
  return h("div.bracket", {}, columns);
}

/** @param {Tournament} tournament */
export const champions = ({ champions: names }) =>
  names.length > 0 && h("p.awaited", {}, `${t("ui-champion")}: `, h("bdi", {}, names.join(", ")));

/**
 * Draws the standings now, and whenever they may have changed.
 * @param {On} on
 * @param {() => string} game Empty for all games.
 * @param {(standings: Standings) => void} draw
 * @returns {() => void} To be called when `game` changes.
 */
export function followStandings(on, game, draw) {
  let asked = "";
  async function refresh() {
    const mine = `${latest.state.version.split("/")[0]} ${latest.state.night.serial} ${game()}`;
    if (asked === mine) return;
    asked = mine;
    /** @type {Reply<Standings>} */
    const reply = await ask(`/api/night?game=${game()}`);
    if (asked !== mine) return;
    if (reply.ok) draw(reply.data);
    else asked = "";
  }
  on("state", refresh);
  return refresh;
}
