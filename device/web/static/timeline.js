// A match's rulings, newest first. Each opens its review.

import { ask, order, t, toast } from "./connection.js";
import { button, fill, h } from "./dom.js";
import { review } from "./review.js";

/** @param {string} version */
const keyIn = (version) => version.split("/")[0];

/**
 * @param {Timeline} first
 * @param {boolean} live Whether it is the match in play, which its caller draws again as it changes.
 */
export function timeline(first, live) {
  const element = h("div");
  let most = "";
  const reload = async () => {
    /** @type {Reply<Timeline>} */
    const { ok, data } = await ask(`/api/record/${keyIn(first.version)}${most}`);
    if (!ok) return toast(data.error);
    draw(data);
    const title = element.closest("dialog")?.querySelector("h2"); // a past match's, which gives its result
    if (title && data.score.length)
      fill(title, data.players.map((name, seat) => `${name}: ${data.score[seat]}`).join(" · "));
  };
  const corrected = () => {
    if (!live) reload();
  };
  /** @param {Timeline} record */
  const draw = (record) => {
    /** @param {TimelineItem} item */
    const row = (item) =>
      h(
        "li",
        {},
        button(
          `${item.closing ? "verdict" : "move"}-${item.index}`,
          [
            h("time", {}, item.clock),
            h("span", {}, item.text, item.corrected && h("em.tag.plain", {}, t("ui-corrected"))),
            h("abbr", {}, item.law),
          ],
          () => review(record, item, corrected),
          { class: item.kind },
        ),
      );
    const earlier = () => {
      most = `?most=${record.more}`;
      reload();
    };
    const undo = async () => (await order({ do: "undo", version: record.version })) && corrected();
    fill(
      element,
      !live && record.afterword.map((text) => h("p.help", {}, text)),
      record.items.length
        ? h("ol.timeline", {}, record.items.map(row).reverse())
        : h("p.help", {}, t("ui-no-moves")),
      record.more && h("div.row", {}, button("earlier", t("ui-earlier"), earlier, { class: "quiet" })),
      record.notes.length > 0 && [
        h("h3", {}, t("ui-corrections")),
        h(
          "ul.notes",
          {},
          record.notes.map((note) => h("li", {}, h("time", {}, note.clock), note.text)),
        ),
      ],
      !live && record.may_undo && h("div.row", {}, button("undo-past", t("ui-undo-correction"), undo)),
    );
  };
  draw(first);
  return element;
}
