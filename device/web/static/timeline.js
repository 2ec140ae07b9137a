// A match's rulings, newest first. Each opens its review.

import { accountLoader, accountView } from "./account.js";
import { ask, keyIn, latest, t, toast } from "./connection.js";
import { correct, missedMove } from "./correcting.js";
import { button, fill, h } from "./dom.js";
import { review } from "./review.js";
import { steadily } from "./steady.js";

/**
 * @param {Timeline} [past] A match that is off the table. Without one, `load` is called as the play goes on.
 */
export function timeline(past) {
  const [list, account] = [h("div"), h("div.chances")];
  /**
   * When advice was asked for in a past match. For the match in play, the live state has this.
   * @type {Asked[]}
   */
  let advised = [];
  /** @type {Timeline} */
  let record;
  let [key, most, asked] = [past ? keyIn(past.version) : "", 0, 0];
  /**
   * Resolves to whether the referee answered. Earlier rows that were loaded stay until the match changes.
   * @param {string} [version]
   */
  const load = async (version = key) => {
    if (key !== keyIn(version)) [key, most] = [keyIn(version), 0];
    const mine = ++asked;
    /** @type {Reply<Timeline>} */
    const { ok, data } = await ask(
      past || most ? `/api/record/${key}${most ? `?most=${most}` : ""}` : "/api/match/now",
    );
    if (!ok && past) toast(data.error);
    if (!ok || mine !== asked) return ok;
    record = data;
    draw();
    if (past) loadAccount(key);
    const title = list.closest("dialog")?.querySelector("h2"); // a past match's title shows its result
    if (title && data.score.length)
      fill(title, data.players.map((name, seat) => `${name}: ${data.score[seat]}`).join(" · "));
    return ok;
  };
  const corrected = () => past && load();
  const loadAccount = accountLoader(
    (reply) => {
      advised = reply.asked;
      fill(account, accountView(reply, corrected));
      if (advised.length) draw();
    },
    () => account.isConnected,
  );
  /** @param {object} body */
  const amend = async (body) => {
    const done = await correct({ version: record.version, ...body });
    if (done) corrected();
    return done;
  };
  const draw = steadily(list, () => {
    const shown = record;
    /** @param {TimelineItem} item */
    const row = (item) =>
      h(
        "li",
        {},
        button(
          `${item.closing ? "verdict" : "move"}-${item.index}`,
          [h("time", {}, item.clock), h("span", {}, item.text, tags(item)), h("abbr", {}, item.law)],
          () => review(shown, item, corrected),
          { class: item.kind },
        ),
      );
    const rows = [
      ...shown.items.map((item) => ({ moves: item.index + 1, element: row(item) })),
      ...(past ? advised : latest.state.aids.asked)
        .filter(({ moves }) => !shown.more || moves > shown.items[0]?.index)
        .map(({ moves, clock, text }) => ({ moves, element: h("li.asked", {}, h("time", {}, clock), text) })),
    ].sort((a, b) => a.moves - b.moves);
    const earlier = () => {
      most = shown.more || most;
      load();
    };
    fill(
      list,
      past &&
        shown.unsure &&
        h(
          "div.row",
          {},
          button("agree-past", t("ui-score-is-right"), () => amend({ do: "agree" })),
        ),
      rows.length
        ? h("ol.timeline", {}, rows.map(({ element }) => element).reverse())
        : h("p.help", {}, t("ui-no-moves")),
      shown.more && h("div.row", {}, button("earlier", t("ui-earlier"), earlier, { class: "quiet" })),
      shown.notes.length > 0 && [
        h("h3", {}, t("ui-corrections")),
        h(
          "ul.notes",
          {},
          shown.notes.map((note) => h("li", {}, h("time", {}, note.clock), note.text)),
        ),
      ],
      past &&
        shown.may_undo &&
        h(
          "div.row",
          {},
          button("undo-past", t("ui-undo-correction"), () => amend({ do: "undo" })),
        ),
    );
  });
  if (past) {
    record = past;
    draw();
    loadAccount(key);
  }
  // The version when typing began, so that a move which the camera sees meanwhile is not entered twice.
  let typedAt = "";
  const form = missedMove(t(past ? "ui-missed-last" : "ui-enter"), (line) => {
    const version = typedAt;
    typedAt = "";
    return amend({ do: "insert", move: line, ...(keyIn(version) === key && { version }) });
  });
  form.addEventListener("input", () => {
    typedAt ||= record.version;
  });
  return { element: h(past ? "div.stack" : "div", {}, past ? [account, form, list] : [list, form]), load };
}

/** @param {TimelineItem} item */
const tags = ({ corrected, guessed }) => [
  corrected && h("em.tag.plain", {}, t("ui-corrected")),
  guessed && h("em.tag.plain", {}, t("ui-guessed")),
];
