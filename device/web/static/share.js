// A result, a table and a championship's ties, each as a picture for a phone's chat.

import { t } from "./connection.js";
import { isolated } from "./dom.js";
import { AMBER, DIM, GAP, INNER, IVORY, MARGIN, savePicture } from "./picture.js";
import { sidesOf } from "./standings.js";

const [ROW, TEXT, CELL] = [72, 42, 110]; // in pixels
const MOST_TIES = 62; // of a longer championship, the picture has the knock-out and the latest rounds

/** @typedef {import("./picture.js").Card} Card */

/**
 * One line: a name, cut to fit, and what stands to its right.
 * @type {(card: Card, name: string, cells: string[], colour: string, left?: number, wide?: number) => void}
 */
function line(card, name, cells, colour, left = MARGIN, wide = INNER) {
  const { pen, top } = card;
  const room = wide - CELL * cells.length;
  Object.assign(pen, { font: `600 ${TEXT}px system-ui, sans-serif`, fillStyle: colour });
  const letters = [...name];
  // A name may be a little too wide, since `fillText` squeezes it.
  while (pen.measureText(letters.join("")).width > 1.3 * room) letters.splice(-2, 2, "…");
  pen.fillText(isolated(letters.join("")), left, top, room);
  pen.textAlign = "right";
  for (const [n, cell] of cells.entries()) pen.fillText(cell, left + room + CELL * (n + 1), top, CELL - GAP);
  pen.textAlign = "left";
}

/** @type {(title: string, about: string, body: (card: Card) => void) => void} */
function save(title, about, body) {
  /** @param {Card} card */
  const draw = (card) => {
    card.paragraph(title, 60, AMBER);
    if (about) card.paragraph(about, 32, DIM);
    card.top += GAP;
    body(card);
    return card;
  };
  savePicture(draw, `cacho-${title.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase()}`);
}

/** @type {(title: string, about: string, match: PastMatch) => void} */
export const saveResult = (title, about, { players, score, winner }) =>
  save(title, about, (card) => {
    for (const [seat, name] of players.entries()) {
      line(card, name, [String(score[seat])], seat === winner ? AMBER : IVORY);
      card.top += ROW;
    }
  });

/** @type {(title: string, tables: {name: string, rows: Standing[]}[], columns: Column[]) => void} */
export const saveTables = (title, tables, columns) =>
  save(title, "", (card) => {
    for (const { name, rows } of tables) {
      line(
        card,
        name,
        columns.map((column) => t(`ui-${column}`)),
        DIM,
      );
      for (const [place, row] of rows.entries()) {
        card.top += ROW;
        line(
          card,
          `${place + 1}. ${row.name}`,
          columns.map((column) => String(row[column])),
          place ? IVORY : AMBER,
        );
        if (row.placed_by) card.write(row.placed_by, MARGIN + TEXT, card.top + TEXT + 2, 22, DIM);
      }
      card.top += ROW + 2 * GAP;
    }
  });

/** @param {Championship} of */
export function saveTies(of) {
  const next = of.rounds.findIndex(({ ties }) => ties.some((tie) => tie.open));
  const rounds = of.rounds.filter(
    ({ knock_out }, n) => knock_out || next < 0 || n <= next || of.rounds.length < 8,
  );
  while (rounds.flatMap(({ ties }) => ties).length > MOST_TIES) rounds.shift();
  const wide = (INNER - 3 * GAP) / 2;
  const champion = of.champions.length ? `${t("ui-champion")}: ${of.champions.join(", ")}` : of.about;
  save(of.name, champion, (card) => {
    for (const { name, ties } of rounds) {
      card.paragraph(name, 36, DIM);
      const top = card.top;
      for (const [n, tie] of ties.entries()) {
        const left = MARGIN + (n % 2) * (wide + 3 * GAP);
        card.top = top + Math.floor(n / 2) * 2 * ROW;
        card.pen.fillStyle = "#2f261c";
        card.pen.fillRect(left - GAP, card.top - GAP / 2, wide + 2 * GAP, 2 * ROW - GAP);
        for (const { name, beside, won } of sidesOf(tie)) {
          line(card, name, [beside], won ? AMBER : IVORY, left, wide);
          card.top += ROW - GAP;
        }
      }
      card.top += 3 * GAP;
    }
  });
}
