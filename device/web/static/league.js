// The league, the fair-dice check and past matches.

import { ask, latest, t, toast } from "./connection.js";
import { button, die, fill, h, sheet } from "./dom.js";
import { timeline } from "./timeline.js";

const COLUMNS = /** @type {const} */ (["played", "won", "drawn", "scored", "points"]);

/** @param {string} game */
const gameName = (game) => latest.wording.games[game].name;

/** @param {[string, Standing[]]} league */
const standings = ([game, rows]) =>
  h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "col" }, gameName(game)),
        COLUMNS.map((name) => h("th", { scope: "col" }, t(`ui-${name}`))),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map((row) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, row.name),
          COLUMNS.map((name) => h("td", {}, row[name])),
        ),
      ),
    ),
  );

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
function fairDice(id) {
  const element = h("div.stack");
  /** @type {Promise<Reply<Record<string, Fairness[]>>>} */
  const asked = ask(`/api/match/${id}/fair`);
  asked.then(({ ok, data }) => {
    if (!ok) return;
    /** @param {string} span */
    const show = (span) => {
      const choices = Object.entries({ match: "ui-this-match", evening: "ui-evening" }).map(([name, label]) =>
        button(name, t(label), () => show(name), { "aria-pressed": String(name === span) }),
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

/** @param {PastMatch} match */
function pastMatch({ id, started, game, players, score, over }) {
  const result = players.map((name, seat) => `${name} ${score[seat]}`).join(" · ");
  const open = async () => {
    /** @type {Reply<Timeline>} */
    const { ok, data } = await ask(`/api/match/${id}`);
    if (ok) sheet(result, t("ui-close"), timeline(data, false), fairDice(id));
    else toast(data.error);
  };
  const about = [gameName(game), started.slice(0, 16).replace("T", " "), !over && t("ui-unfinished")]
    .filter(Boolean)
    .join(" · ");
  return h("li", {}, button(`match-${id}`, h("span", {}, result, h("small", {}, about)), open));
}

/** @type {View} */
export function league() {
  const [tables, matches] = [h("div.stack"), h("ol.timeline.past")];
  /** @type {Promise<Reply<{league: Record<string, Standing[]>, matches: PastMatch[], damaged: string[]}>>} */
  const asked = ask("/api/past");
  asked.then(({ ok, data }) => {
    if (!ok) return void fill(tables, h("p.error", {}, data.error));
    const games = Object.entries(data.league);
    fill(tables, games.length ? games.map(standings) : h("p.help", {}, t("ui-no-league")));
    if (data.damaged.length) tables.append(h("p.error", {}, `${t("ui-damaged")} ${data.damaged.join(", ")}`));
    fill(matches, data.matches.map(pastMatch));
  });
  return h(
    "section.stack",
    {},
    h("h1", {}, t("ui-league")),
    tables,
    fairDice("now"),
    h("h2", {}, t("ui-past")),
    matches,
  );
}
