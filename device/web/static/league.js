// The League tab: the tournament, the standings, each player, and past matches.

import { ask, latest, order, t, toast } from "./connection.js";
import { button, fill, h, sheet } from "./dom.js";
import { fairDice } from "./fair-dice.js";
import { field, named, select } from "./house-rules.js";
import { chips, confirmed, folded, newNight } from "./people.js";
import { bracket, champions, followStandings, table } from "./standings.js";
import { timeline } from "./timeline.js";

const SPANS = /** @type {const} */ ([
  ["tonight", "ui-tonight"],
  ["all_time", "ui-all-time"],
]);

/** @param {string} game */
const gameName = (game) => latest.wording.games[game].name;

/**
 * A player's record against each rival, and his name.
 * @type {(name: string, game: string, known: string[]) => Promise<void>}
 */
async function playerSheet(name, game, known) {
  const input = h("input", { value: name, required: true, maxlength: 40, "aria-label": t("ui-name") });
  /** @param {string} to */
  async function rename(to) {
    const other = known.find((one) => folded(one) === folded(to) && folded(one) !== folded(name));
    if (other && !(await confirmed(`${name} → ${other}`, t("ui-merge-help"), t("ui-merge")))) return;
    if (await order({ do: "rename", old: name, new: to })) dialog.close();
  }
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    rename(input.value);
  };
  const rivals = h("div.stack");
  const dialog = sheet(
    name,
    t("ui-close"),
    rivals,
    h(
      "details",
      {},
      h("summary", { "data-key": "rename" }, t("ui-rename-or-merge")),
      h(
        "div.stack",
        {},
        h("form.row", { onsubmit }, input, h("button", {}, t("ui-rename"))),
        h("p.help", {}, t("ui-same-person")),
        h("div.chips", {}, chips(known, [name], "", rename)),
      ),
    ),
  );
  /** @type {Reply<Record<string, Standing[]>>} */
  const { ok, data } = await ask(`/api/rivals?${new URLSearchParams({ name, game })}`);
  if (!ok) return;
  const tables = SPANS.map(
    ([span, title]) =>
      data[span].length > 0 && table(t(title), data[span], { columns: ["played", "won", "drawn", "lost"] }),
  );
  fill(rivals, data.all_time.length > 0 && h("h3", {}, t("ui-head-to-head")), tables);
}

/** @param {PastMatch} match */
function pastMatch({ id, key, started, game, players, score, over, counts }) {
  const result = players.map((name, seat) => `${name}: ${score[seat]}`).join(" · ");
  const open = async () => {
    /** @type {Reply<Timeline>} */
    const { ok, data } = await ask(`/api/match/${id}`);
    if (!ok) return toast(data.error);
    const takeUp = async () => {
      const [question, help] = [t("ui-replace-match"), t("ui-replace-match-help")];
      if (latest.state.under_way && !(await confirmed(question, help, t("ui-take-up")))) return;
      if (!(await order({ do: "takeup", key }))) return;
      dialog.close();
      location.hash = "#match";
    };
    const options = named(["league", "friendly", "removed"]);
    const mark = select("counts", options, counts, (as) => order({ do: "mark", key, counts: as }));
    const left = counts && !over && !latest.state.version.startsWith(key);
    const dialog = sheet(
      result,
      t("ui-close"),
      left && button("take-up", t("ui-take-up"), takeUp, { class: "primary" }),
      counts && field(t("ui-counts"), mark),
      timeline(data).element,
      fairDice(id),
    );
  };
  const about = [gameName(game), started.slice(0, 16).replace("T", " "), !over && t("ui-unfinished")];
  if (counts && counts !== "league") about.push(t(`value-${counts}`));
  const label = h("span", {}, h("bdi", {}, result), h("small", {}, about.filter(Boolean).join(" · ")));
  return h("li", { "data-counts": counts }, button(`match-${id}`, label, open));
}

/** @param {Tournament} tournament */
function tournamentView(tournament) {
  const end = async () => {
    const sure = confirmed(t("ui-call-off"), t("ui-replace-tournament-help"), t("ui-call-off"));
    if (await sure) order({ do: "calloff" });
  };
  return [
    h("h2", {}, tournament.name),
    champions(tournament),
    tournament.table && table("", tournament.table),
    bracket(tournament),
    button("call-off", t("ui-call-off"), end),
  ];
}

/** @type {View} */
export function league(on) {
  const [tables, fair, matches] = [h("div.stack"), h("div"), h("ol.timeline.past")];
  const [damaged, people] = [h("p.error"), h("div.chips")];
  let game = "";

  /** @param {Standings} standings */
  function draw(standings) {
    const { games, known, tournament } = standings;
    /** @param {string} name */
    const open = (name) => playerSheet(name, game, known);
    /** @param {string} name */
    const filter = (name) => {
      const choose = () => {
        game = name;
        refresh();
      };
      const label = name ? gameName(name) : t("ui-all-games");
      return button(`game-${name}`, label, choose, { "aria-pressed": String(name === game) });
    };
    const spans = SPANS.map(([span, title]) => {
      const href = `/api/league.csv?game=${game}${span === "tonight" ? "&tonight" : ""}`;
      const csv = h("p.links", {}, h("a", { href, download: "" }, `${t(title)}: CSV`));
      const rows = standings[span];
      return h(`div.${span}`, {}, table(t(title), rows, { open }), rows.length > 0 && csv);
    });
    fill(
      tables,
      tournament && tournamentView(tournament),
      (games.length > 1 || game) && h("div.chips", {}, ["", ...games].map(filter)),
      games.length ? h("div.tables", {}, spans) : h("p.help", {}, t("ui-no-league")),
    );
    fill(
      people,
      known.map((name) => button(`person-${name}`, name, () => open(name), { class: "name" })),
    );
    drawPast();
  }

  async function drawPast() {
    /** @type {Reply<{matches: PastMatch[], damaged: string[]}>} */
    const { ok, data } = await ask("/api/past");
    if (!ok) return void fill(damaged, data.error);
    fill(damaged, data.damaged.length > 0 && `${t("ui-damaged")} ${data.damaged.join(", ")}`);
    fill(matches, data.matches.map(pastMatch));
    fill(fair, fairDice("now"));
  }

  const refresh = followStandings(on, () => game, draw);
  /** @type {(key: string, content: Child) => Child} */
  const folder = (key, content) => h("details", {}, h("summary", { "data-key": key }, t(key)), content);
  return h(
    "section.stack",
    {},
    h("h1", {}, t("ui-league")),
    tables,
    damaged,
    h("p.links", {}, h("a", { href: "/tv" }, t("ui-tv")), button("new-night", t("ui-new-night"), newNight)),
    folder("ui-players", people),
    h("h2", {}, t("ui-past")),
    matches,
    fair,
  );
}
