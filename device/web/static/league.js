// The League tab: championships, the standings, each player, and past matches.

import { championshipSheet } from "./championship.js";
import { askWithCode, t, toast } from "./connection.js";
import { button, fill, h } from "./dom.js";
import { fairDice } from "./fair-dice.js";
import { field, select } from "./house-rules.js";
import { gameName, pastMatches } from "./past.js";
import { newNight } from "./people.js";
import { personSheet, SPANS } from "./person.js";
import { saveTables } from "./share.js";
import { COLUMNS, follow, table } from "./standings.js";

/** @type {(title: string, some: ChampionshipHeading[]) => Child} */
function championships(title, some) {
  /** @param {ChampionshipHeading} one */
  const row = (one) => {
    const ending = one.called_off ? t("ui-called-off") : one.champions.join(", ");
    const label = h(
      "span",
      {},
      h("bdi", {}, one.name),
      ending && `: ${ending}`,
      h("small", {}, `${one.about} · ${one.began}`),
    );
    return h(
      "li",
      {},
      button(`championship-${one.name}`, label, () => championshipSheet(one)),
    );
  };
  return some.length > 0 && h("div", {}, h("h2", {}, title), h("ol.timeline.past", {}, some.map(row)));
}

function importing() {
  const input = h("input", {
    type: "file",
    multiple: true,
    "data-key": "import",
    "aria-label": t("ui-import"),
  });
  const said = h("div.stack", { role: "status" });
  input.addEventListener("change", async () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    fill(said);
    for (const file of files) {
      /** @type {Reply<{news: string}>} */
      const { ok, status, data } = await askWithCode(
        `/api/import?${new URLSearchParams({ name: file.name })}`,
        file,
      );
      if (status === 401) return toast(/** @type {Refusal} */ (data).error);
      said.append(ok ? h("p", {}, `${file.name}: ${data.news}`) : h("p.error", {}, data.error));
    }
  });
  return h("div.stack", {}, h("p.help", {}, t("ui-import-help")), input, said);
}

/** @type {View} */
export function league(on) {
  const [tables, fair, people, past] = [h("div.stack"), h("div"), h("div.chips"), pastMatches()];
  const chosen = { game: "", month: "" };
  /** @param {Partial<typeof chosen>} changes */
  const choose = (changes) => {
    Object.assign(chosen, changes);
    refresh();
  };

  /** @param {Standings} standings */
  function draw(standings) {
    const { games, months, known, championships: all } = standings;
    const { game, month } = chosen;
    /** @param {string} id */
    const open = (id) => personSheet(id, game, known);
    /** @param {string} name */
    const filter = (name) => {
      const label = name ? gameName(name) : t("ui-all-games");
      return button(`game-${name}`, label, () => choose({ game: name }), {
        "aria-pressed": String(name === game),
      });
    };
    const spans = SPANS.map(([span, key]) => {
      const [rows, title] = [standings[span], (span === "all_time" && month) || t(key)];
      const href = `/api/league.csv?game=${game}&${span === "tonight" ? "tonight" : `month=${month}`}`;
      const save = () => saveTables(title, [{ name: game && gameName(game), rows }], COLUMNS);
      const links = [
        h("a", { href, download: "" }, `${title}: CSV`),
        button(`save-${span}`, t("ui-save-picture"), save),
      ];
      return h(`div.${span}`, {}, table(title, rows, { open }), rows.length > 0 && h("p.links", {}, links));
    });
    /** @type {[string, string][]} */
    const spells = [
      ["", t("ui-all-time")],
      ...months.map((one) => /** @type {[string, string]} */ ([one, one])),
    ];
    fill(
      tables,
      championships(
        t("ui-championships"),
        all.filter((one) => one.open),
      ),
      (games.length > 1 || game) && h("div.chips", {}, ["", ...games].map(filter)),
      games.length ? h("div.tables", {}, spans) : h("p.help", {}, t("ui-no-league")),
      months.length > 0 &&
        field(
          t("ui-month"),
          select("month", spells, month, (one) => choose({ month: one })),
        ),
      championships(
        t("ui-roll"),
        all.filter((one) => !one.open),
      ),
    );
    fill(
      people,
      known.map(({ id, name }) => button(`person-${name}`, name, () => open(id), { class: "name" })),
    );
    past.load();
    fill(fair, fairDice("now"));
  }

  const refresh = follow(on, () => `/api/night?${new URLSearchParams(chosen)}`, draw);
  /** @type {(key: string, content: Child) => Child} */
  const folder = (key, content) => h("details", {}, h("summary", { "data-key": key }, t(key)), content);
  return h(
    "section.stack",
    {},
    h("h1", {}, t("ui-league")),
    tables,
    h("p.links", {}, h("a", { href: "/tv" }, t("ui-tv")), button("new-night", t("ui-new-night"), newNight)),
    h("div", {}, folder("ui-players", people), folder("ui-import", importing())),
    past.element,
    fair,
  );
}
