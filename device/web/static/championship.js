// The organiser's sheet for one championship.

import { order, t, whileOpen } from "./connection.js";
import { button, fill, h, sheet } from "./dom.js";
import { confirmed, mayReplaceMatch, picker } from "./people.js";
import { saveTables, saveTies } from "./share.js";
import { champions, follow, table, tieBox } from "./standings.js";

const COLUMNS = /** @type {const} */ (["played", "won", "difference", "points"]);

/**
 * @param {string} championship
 * @param {Tie} tie
 * @param {boolean} calledOff
 */
function tieSheet(championship, tie, calledOff) {
  const sides = /** @type {Person[]} */ (tie.players);
  const about = { championship, tie: tie.id };
  /** @param {object} ruling */
  const rule = async (ruling) =>
    (await order({ do: "rule", ...about, players: sides.map(({ id }) => id), ...ruling })) && dialog.close();
  const play = async () => {
    if (!(await mayReplaceMatch(t("ui-play-tie"))) || !(await order({ do: "playtie", ...about }))) return;
    for (const open of document.querySelectorAll("dialog")) open.close();
    location.hash = "#match";
  };
  const scores = sides.map(({ name }, side) =>
    h("input", {
      type: "number",
      min: 0,
      max: 999,
      required: true,
      value: tie.score?.[side],
      "aria-label": name,
    }),
  );
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    rule({ score: scores.map((input) => input.valueAsNumber) });
  };
  const fields = sides.map(({ name }, side) => h("label.stack", {}, h("span.name", {}, name), scores[side]));
  const dialog = sheet(
    sides.map(({ name }) => name).join(" – "),
    t("ui-close"),
    tie.open &&
      !calledOff &&
      button("play-tie", t(tie.begun ? "ui-take-up" : "ui-play-tie"), play, { class: "primary" }),
    h("h3", {}, t(tie.score ? "ui-correct-result" : "ui-result")),
    h("form.row.result", { onsubmit }, fields, h("button", { "data-key": "enter-result" }, t("ui-send"))),
    h("h3", {}, t("ui-walkover-to")),
    h(
      "div.choices-of",
      {},
      sides.map(({ id, name }, side) =>
        button(`walkover-${side}`, h("span.name", {}, name), () => rule({ winner: id })),
      ),
    ),
    button("walkover-neither", t("ui-neither"), () => rule({})),
  );
}

/** @param {Championship} of */
function lateEntrantSheet(of) {
  /** @type {string[]} */
  let chosen = [];
  const heading = h("h3");
  const add = picker(
    () => [...of.entrants.flatMap(({ name }) => name.split(" & ")), ...chosen],
    async (who) => {
      chosen.push(who);
      if (of.in_pairs && chosen.length < 2) return Boolean(fill(heading, t("ui-partner")));
      const names = chosen;
      [chosen, heading.textContent] = [[], ""];
      const added = await order({ do: "addentrant", championship: of.id, names });
      if (added) dialog.close();
      return added;
    },
  );
  const dialog = sheet(t("ui-add-late"), t("ui-close"), heading, add.element);
}

/** @param {ChampionshipHeading} heading */
export function championshipSheet({ id, name }) {
  const body = h("div.stack");
  /** @type {Map<string, boolean>} Which folded parts have been opened or shut by hand. */
  const unfolded = new Map();
  /** @type {(key: string, title: string, usually: boolean, content: Child) => Child} */
  const part = (key, title, usually, content) => {
    const open = unfolded.get(key) ?? usually;
    const onclick = () => unfolded.set(key, !details.open);
    const details = h("details", { open }, h("summary", { "data-key": key, onclick }, title), content);
    return details;
  };
  /** @param {object} what */
  const act = (what) => order({ championship: id, ...what });
  const callOff = async () =>
    (await confirmed(t("ui-call-off"), t("ui-call-off-help"), t("ui-call-off"))) && act({ do: "calloff" });

  /** @param {Championship} of */
  function draw(of) {
    const few = of.rounds.flatMap(({ ties }) => ties).length <= 31;
    const next = of.rounds.findIndex(({ ties }) => ties.some((tie) => tie.open));
    /** @param {Tie} tie */
    const tappable = (tie) =>
      tieBox(tie, tie.players.every(Boolean) ? () => tieSheet(id, tie, of.called_off) : undefined);
    const rounds = of.rounds.map(({ name, ties }, n) =>
      part(`round-${n}`, name, few || n === next, h("div.bracket", {}, ties.map(tappable))),
    );
    const entrants = of.entrants.map(({ id: person, name, withdrawn }) =>
      h(
        "li",
        {},
        h("span.name", {}, name),
        withdrawn
          ? h("em.tag.plain", {}, t("ui-withdrawn"))
          : button(`withdraw-${name}`, t("ui-withdraw"), () => act({ do: "withdraw", person })),
      ),
    );
    const acts = of.acts.map((one, n) =>
      h(
        "li",
        {},
        h("span", {}, one.text),
        button(`take-back-${n}`, t("ui-undo"), () => act({ do: "takeback", act: one.id })),
      ),
    );
    fill(
      body,
      h("p.help", {}, [of.about, of.began, of.called_off && t("ui-called-off")].filter(Boolean).join(" · ")),
      champions(of),
      of.tables.map(({ name, rows }) => table(name, rows, { columns: [...COLUMNS] })),
      h("div", {}, rounds),
      h(
        "div.row",
        {},
        of.tables.length > 0 &&
          button("save-table", t("ui-save-table"), () => saveTables(of.name, of.tables, [...COLUMNS])),
        button("save-ties", t("ui-save-bracket"), () => saveTies(of)),
      ),
      of.running && button("rest", t("ui-rest"), () => order({ do: "rest" })),
      part("entrants", t("ui-entrants"), false, [
        h(
          "div.stack",
          {},
          h("ol.people", {}, entrants),
          button("add-late", t("ui-add-late"), () => lateEntrantSheet(of)),
        ),
      ]),
      acts.length > 0 && part("acts", t("ui-acts"), false, h("ol.people.acts", {}, acts)),
      of.open && button("call-off", t("ui-call-off"), callOff),
    );
  }

  const dialog = sheet(name, t("ui-close"), body);
  follow(whileOpen(dialog), () => `/api/championship?id=${encodeURIComponent(id)}`, draw);
}
