// A match's rulings, and the evidence behind each one.

import { button, die, fill, grouped, h, sheet } from "./dom.js";
import { marked } from "./photo.js";
import { ask, order, t, unlock } from "./table.js";

export function timeline(record, correctable) {
  const row = (item) =>
    h("li", {}, button(`move-${item.index}`,
      [h("time", {}, item.clock), h("span", {}, item.text, item.corrected && h("em.tag.plain", {}, t("ui-corrected"))), h("abbr", {}, item.law)],
      () => evidence(record, item, correctable), { class: item.kind }));
  return [
    record.items.length ? h("ol.timeline", {}, record.items.map(row).reverse()) : h("p.help", {}, t("ui-no-moves")),
    record.notes.length > 0 && [h("h3", {}, t("ui-corrections")), h("ul.notes", {}, record.notes.map((note) => h("li", {}, h("time", {}, note.clock), note.text)))],
  ];
}

function evidence(record, item, correctable) {
  const correct = async (body) => (await order({ ...body, index: item.index, version: record.version })) && dialog.close();
  const choose = (seat, old) => {
    const faces = [...("123456".includes(old) ? "123456" : "AKQJT9")].filter((face) => face !== old);
    const pick = (face) =>
      button(`face-${face}`, die(face), () => {
        picker.close();
        correct({ do: "die", seat, old, new: face });
      }, { class: "bare" });
    const picker = sheet(t("ui-really"), t("ui-close"), h("div.hand.choices", {}, faces.map(pick)));
  };
  const photos = h("div.stack");
  const figure = async (name, caption, tappable) => {
    const { ok, status, data } = await ask(`/api/photo/${name}.json`);
    if (status === 401) throw status;
    const seatOf = (one) => (record.game === "futbol" ? Number(one.x >= data.line * data.width) : item.seat ?? item.dice.findLastIndex(Boolean));
    const ontap = correctable && tappable && ((one) => choose(seatOf(one), one.face));
    return ok && h("figure", {}, marked(h("img", { src: `/api/photo/${name}.jpg`, alt: t("ui-photo") }), data, { ontap, zoom: true }), caption && h("figcaption", {}, caption));
  };
  const show = async () => {
    try {
      const figures = await Promise.all([
        item.before && figure(item.before, t("ui-before"), true),
        item.photo && figure(item.photo, item.before && t("ui-after"), item.kind !== "foul"),
      ]);
      fill(photos, figures.some(Boolean) ? figures : h("p.help", {}, t("ui-no-photo")));
    } catch {
      fill(photos, button("unlock", t("ui-show-photo"), async () => (await unlock()) && show()));
    }
  };
  const tappable = (seat) => (face, n) => (correctable ? button(`die-${seat}-${n}`, die(face), () => choose(seat, face), { class: "bare" }) : die(face));
  const dialog = sheet(`${t("ui-evidence")} · ${item.clock}`, t("ui-close"),
    item.rulings.map((ruling) => h("p.ruling", {}, ruling.text)),
    photos,
    item.dice.map((dice, seat) => dice && h("div.held", {}, h("strong", {}, record.players[seat]), h("div.hand", {}, grouped(dice).map(tappable(seat))))),
    correctable && item.dice.some(Boolean) && h("p.help", {}, t("ui-tap-die")),
    [...new Set([item.law, ...item.rulings.map((ruling) => ruling.law)])].map((law) => h("p.law", {}, h("abbr", {}, law), t(`law-${law}`))),
    correctable && h("div.row", {},
      item.kind === "foul" && button("overrule", t("ui-overrule"), () => correct({ do: "overrule" })),
      button("strike", t("ui-strike"), () => correct({ do: "strike" }))));
  show();
}
