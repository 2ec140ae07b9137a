// The list of past matches, a page at a time, and the sheet of each.

import { reportButton } from "./backup.js";
import { ask, latest, order, t, toast } from "./connection.js";
import { button, fill, h, sheet } from "./dom.js";
import { fairDice } from "./fair-dice.js";
import { field, named, select } from "./house-rules.js";
import { mayReplaceMatch } from "./people.js";
import { saveResult } from "./share.js";
import { timeline } from "./timeline.js";

/** @param {string} game */
export const gameName = (game) => latest.wording.games[game].name;

/** @type {(match: PastMatch, result: string, when: string) => Promise<void>} */
async function matchSheet(match, result, when) {
  const { id, key, game, over, counts, tie } = match;
  /** @type {Reply<Timeline>} */
  const { ok, data } = await ask(`/api/match/${id}`);
  if (!ok) return toast(data.error);
  const takeUp = async () => {
    if (!(await mayReplaceMatch(t("ui-take-up"))) || !(await order({ do: "takeup", key }))) return;
    dialog.close();
    location.hash = "#match";
  };
  let marked = String(counts);
  const mark = select("counts", named(["league", "friendly", "removed"]), counts, async (as) => {
    if (await order({ do: "mark", key, counts: as })) marked = as;
    /** @type {HTMLSelectElement} */ (mark).value = marked;
  });
  const save = async () => {
    /** @type {Reply<Past>} Fetched again, since the match may have been corrected in this sheet. */
    const now = await ask(`/api/past/${id + 1}`);
    if (now.ok) saveResult(tie ?? gameName(game), when, now.data.matches[0]);
  };
  const left = counts && !over && !latest.state.version.startsWith(key);
  const dialog = sheet(
    result,
    t("ui-close"),
    left && button("take-up", t("ui-take-up"), takeUp, { class: "primary" }),
    counts && field(t("ui-counts"), mark),
    tie && h("p.help", {}, `${t("ui-counts-tie")} ${tie}`),
    over && button("save-result", t("ui-save-picture"), save),
    timeline(data).element,
    fairDice(id),
    reportButton(() => key),
  );
}

/** @param {PastMatch} match */
function row(match) {
  const { id, started, game, players, score, over, counts, tie } = match;
  const result = players.map((name, seat) => `${name}: ${score[seat]}`).join(" · ");
  const when = started.slice(0, 16).replace("T", " ");
  const about = [tie ?? gameName(game), when, !over && t("ui-unfinished")];
  if (counts && counts !== "league") about.push(t(`value-${counts}`));
  const label = h("span", {}, h("bdi", {}, result), h("small", {}, about.filter(Boolean).join(" · ")));
  return h(
    "li",
    { "data-counts": counts },
    button(`match-${id}`, label, () => matchSheet(match, result, when)),
  );
}

export function pastMatches() {
  const [damaged, list, more] = [h("p.error"), h("ol.timeline.past"), h("div.row")];
  /**
   * For each page visited, the id that its matches come before. The last page is on show.
   * @type {(number | null)[]}
   */
  const pages = [null];
  async function load() {
    const before = pages[pages.length - 1];
    /** @type {Reply<Past>} */
    const { ok, data } = await ask(before ? `/api/past/${before}` : "/api/past");
    if (!ok) return void fill(damaged, data.error);
    /** @param {() => unknown} change */
    const turn = (change) => async () => {
      change();
      await load();
      list.scrollIntoView();
    };
    fill(damaged, data.damaged.length > 0 && `${t("ui-damaged")} ${data.damaged.join(", ")}`);
    fill(list, data.matches.map(row));
    fill(
      more,
      before &&
        button(
          "later-matches",
          t("ui-later"),
          turn(() => pages.pop()),
        ),
      data.earlier &&
        button(
          "earlier-matches",
          t("ui-earlier"),
          turn(() => pages.push(data.earlier)),
        ),
    );
  }
  return { element: [h("h2", {}, t("ui-past")), damaged, list, more], load };
}
