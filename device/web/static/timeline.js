// A match's rulings, and the evidence behind each one.

import { ask, latest, order, t, unlock } from "./connection.js";
import { button, die, fill, grouped, h, sheet } from "./dom.js";
import { marked } from "./photo.js";

/**
 * @param {Timeline} record
 * @param {boolean} correctable
 */
export function timeline(record, correctable) {
  /** @param {TimelineItem} item */
  const row = (item) =>
    h(
      "li",
      {},
      button(
        `move-${item.index}`,
        [
          h("time", {}, item.clock),
          h("span", {}, item.text, item.corrected && h("em.tag.plain", {}, t("ui-corrected"))),
          h("abbr", {}, item.law),
        ],
        () => evidence(record, item, correctable),
        { class: item.kind },
      ),
    );
  return [
    record.items.length
      ? h("ol.timeline", {}, record.items.map(row).reverse())
      : h("p.help", {}, t("ui-no-moves")),
    record.notes.length > 0 && [
      h("h3", {}, t("ui-corrections")),
      h(
        "ul.notes",
        {},
        record.notes.map((note) => h("li", {}, h("time", {}, note.clock), note.text)),
      ),
    ],
  ];
}

/**
 * @param {Timeline} record
 * @param {TimelineItem} item
 * @param {boolean} correctable
 */
function evidence(record, item, correctable) {
  /** @type {(body: object) => Promise<unknown>} */
  const correct = async (body) =>
    (await order({ ...body, index: item.index, version: record.version })) && dialog.close();
  /** @type {(seat: number, old: string) => void} */
  const choose = (seat, old) => {
    const faces = [...("123456".includes(old) ? "123456" : "AKQJT9")].filter((face) => face !== old);
    /** @param {string} face */
    const pick = (face) =>
      button(
        `face-${face}`,
        die(face),
        () => {
          picker.close();
          correct({ do: "die", seat, old, new: face });
        },
        { class: "bare" },
      );
    const picker = sheet(t("ui-really"), t("ui-close"), h("div.hand.choices", {}, faces.map(pick)));
  };
  const photos = h("div.stack");
  /** @type {(name: string, caption: string | null, tappable: boolean) => Promise<Child>} */
  const figure = async (name, caption, tappable) => {
    /** @type {Reply<Seen>} */
    const { ok, status, data } = await ask(`/api/photo/${name}.json`);
    if (status === 401) throw new Error("The table's code is needed");
    if (!ok) return null;
    /** @param {SeenDie} one */
    const tap = (one) => {
      const side = Number(one.x >= data.line * data.width);
      const thrower = item.seat ?? item.dice.findLastIndex(Boolean);
      choose(latest.wording.games[record.game].sided ? side : thrower, one.face);
    };
    const image = h("img", { src: `/api/photo/${name}.jpg`, alt: t("ui-photo") });
    const ontap = correctable && tappable ? tap : undefined;
    return h(
      "figure",
      {},
      marked(image, data, { ontap, zoom: true }),
      caption && h("figcaption", {}, caption),
    );
  };
  const show = async () => {
    try {
      const figures = await Promise.all([
        item.before && figure(item.before, t("ui-before"), true),
        item.photo && figure(item.photo, item.before && t("ui-after"), item.kind !== "foul"),
      ]);
      fill(photos, figures.some(Boolean) ? figures : h("p.help", {}, t("ui-no-photo")));
    } catch {
      fill(
        photos,
        button("unlock", t("ui-show-photo"), async () => (await unlock()) && show()),
      );
    }
  };
  /** @type {(seat: number) => (face: string, n: number) => Child} */
  const tappable = (seat) => (face, n) =>
    correctable
      ? button(`die-${seat}-${n}`, die(face), () => choose(seat, face), { class: "bare" })
      : die(face);
  const dialog = sheet(
    `${t("ui-evidence")} · ${item.clock}`,
    t("ui-close"),
    item.rulings.map((ruling) => h("p.ruling", {}, ruling.text)),
    photos,
    item.dice.map(
      (dice, seat) =>
        dice &&
        h(
          "div.held",
          {},
          h("strong", {}, record.players[seat]),
          h("div.hand", {}, grouped(dice).map(tappable(seat))),
        ),
    ),
    correctable && item.dice.some(Boolean) && h("p.help", {}, t("ui-tap-die")),
    [...new Set([item.law, ...item.rulings.map((ruling) => ruling.law)])].map((law) =>
      h("p.law", {}, h("abbr", {}, law), t(`law-${law}`)),
    ),
    correctable &&
      h(
        "div.row",
        {},
        item.kind === "foul" && button("overrule", t("ui-overrule"), () => correct({ do: "overrule" })),
        button("strike", t("ui-strike"), () => correct({ do: "strike" })),
      ),
  );
  show();
}
