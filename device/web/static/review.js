// One ruling under review: the hands that were judged, the picture and replay of each, and corrections.

import { ask, t, unlock } from "./connection.js";
import { correct, missedMove, pickFace } from "./correcting.js";
import { button, die, fill, grouped, h, sheet } from "./dom.js";
import { confirmed } from "./people.js";
import { marked } from "./photo.js";
import { replay } from "./replay.js";
import { saveRuling } from "./ruling-picture.js";

/**
 * The parts of the sheet. A foul has the fouler's hand as it was, and then what he did to it.
 * @param {Reviewable} record
 * @param {TimelineItem} item
 * @returns {Exhibit[]}
 */
function exhibitsOf({ players }, item) {
  const foul = item.kind === "foul";
  /** @type {Exhibit[]} */
  const hands = item.hands.map((hand) => ({
    ...hand,
    title: players[hand.seat],
    caption: foul && hand.seat === item.seat ? t("ui-before") : null,
    pictured: hand.pictured && (!foul || hand.seat === item.seat),
  }));
  const own = { index: item.index, pictured: true, caption: foul ? t("ui-after") : null };
  const his = hands.filter((hand) => hand.seat === item.seat);
  return [...his, ...(item.pictured ? [own] : []), ...hands.filter((hand) => !his.includes(hand))];
}

/**
 * @param {Reviewable} record
 * @param {TimelineItem} item
 * @param {() => void} corrected
 */
export function review(record, item, corrected) {
  const { version } = record;
  const exhibits = exhibitsOf(record, item);
  const pictured = exhibits.filter((one) => one.pictured);
  const decisive = Math.max(...pictured.map((one) => one.index));
  const laws = [...new Set([item.law, ...item.rulings.map((ruling) => ruling.law)])];
  const notice = h("div.stack");
  const places = new Map(pictured.map((one) => [one, h("div")]));

  /** @param {object} body */
  const amend = async (body) => {
    if (!(await correct({ index: item.index, ...body, version }))) return;
    dialog.close();
    corrected();
  };
  const strike = async () => {
    if (await confirmed(t("ui-strike-asks"), item.text, t("ui-strike"))) amend({ do: "strike" });
  };
  /** @type {(hand: Exhibit, old: string, id?: number | null) => void} */
  const correctDie = ({ index, seat }, old, id) => {
    const others = ("123456".includes(old) ? "123456" : "AKQJT9").replace(old, "");
    pickFace(others, (face) => amend({ do: "correctdie", index, seat, old, new: face, die: id }));
  };

  /**
   * Resolves to the reply's status.
   * @param {Exhibit} exhibit
   */
  const load = async (exhibit) => {
    /** @type {Reply<Picture>} */
    const { ok, status, data } = await ask(`/api/picture/${version}/${exhibit.index}`);
    if (!ok) return status;
    const image = h("img", { src: `/api/photo/${data.name}.jpg`, alt: t("ui-photo") });
    /** @param {SeenDie} one */
    const tap = (one) => correctDie(exhibit, one.face, one.id);
    const his = exhibit.dice && data.dice.every((one) => one.id);
    const still = marked(image, data, { ontap: his ? tap : undefined, zoom: true });
    const { element, frames } = replay(data.name, still, exhibit.index === decisive);
    const reread = data.dice.filter((one) => one.read !== one.face).map((one) => `${one.read} → ${one.face}`);
    exhibit.loaded = { image, picture: data, frames };
    places
      .get(exhibit)
      ?.replaceChildren(
        h("figure", {}, element, exhibit.caption && h("figcaption", {}, exhibit.caption)),
        reread.length ? h("p.help", {}, `${t("ui-as-read")} ${reread.join(", ")}`) : "",
      );
    return status;
  };
  /** Resolves to whether the pictures need the table's code. */
  const show = async () => {
    const statuses = await Promise.all(pictured.map(load));
    fill(
      notice,
      statuses.includes(401)
        ? button("unlock", t("ui-show-photo"), async () => (await unlock()) && showAgain())
        : !statuses.includes(200) && h("p.help", {}, t("ui-no-photo")),
    );
    return statuses.includes(401);
  };
  const showAgain = () => {
    locked = show();
    return locked;
  };
  const save = async () => {
    const wordsOnly = (await locked) && (!(await unlock()) || (await showAgain()));
    if (wordsOnly && !(await confirmed(t("ui-no-pictures"), t("ui-no-pictures-help"), t("ui-save-words"))))
      return;
    saveRuling(record, item, exhibits, laws);
  };
  /** @param {Exhibit} exhibit */
  const part = (exhibit) => {
    /** @type {(face: string, n: number) => Child} */
    const tappable = (face, n) =>
      button(`die-${exhibit.seat}-${n}`, die(face), () => correctDie(exhibit, face), { class: "bare" });
    return [
      exhibit.dice &&
        h(
          "div.held",
          {},
          h("strong.name", {}, exhibit.title),
          h("div.hand", {}, grouped(exhibit.dice).map(tappable)),
        ),
      places.get(exhibit),
    ];
  };
  const dialog = sheet(
    `${t("ui-evidence")} · ${item.clock}`,
    t("ui-close"),
    item.rulings.map((ruling) => h("p.ruling", {}, ruling.text)),
    notice,
    exhibits.map(part),
    item.hands.length > 0 && h("p.help", {}, t("ui-tap-die")),
    laws.map((law) => h("p.law", {}, h("abbr", {}, law), t(`law-${law}`))),
    h(
      "div.row",
      {},
      button("save", t("ui-save-evidence"), save),
      item.kind === "foul" && button("overrule", t("ui-overrule"), () => amend({ do: "overrule" })),
      !item.closing && button("strike", t("ui-strike"), strike),
    ),
    missedMove(t("ui-missed-here"), (line) => amend({ do: "insert", move: line })),
  );
  dialog.classList.add("review");
  let locked = show();
}
