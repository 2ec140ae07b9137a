// Fits a part of the TV to its box: as large as it can be, and a page at a time if it must be.

import { h } from "./dom.js";

const READABLE_ZOOM = 1.3; // letters a fortieth of the screen's height, which carry across a room
const MOST_UNPAGED = 2; // rows. So few are shrunk to fit instead, as far as LEAST_ZOOM
const LEAST_ZOOM = 0.8;
const ZOOM_STEPS = 6;
const PAGE_MS = 7000;
const ROWS = ".seat, .card, tbody tr, .tie";
const SECTIONS = "table, .round";

/**
 * Call `fit` after each redraw of `content`. It turns to the page with the player whose turn it is.
 * @param {string} name
 * @param {number} most How many times its usual size the content may be.
 */
export function pager(name, most) {
  const [content, dots] = [h("div", { inert: true }), h("p.pages", { "aria-hidden": "true" })];
  const box = h(`div.fitted.${name}`, {}, content);
  /** @type {HTMLElement[][]} */
  let pages = [];
  let [page, current] = [0, -1];

  const overflows = () => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...content.querySelectorAll(selector)]);
  /** @param {HTMLElement[]} shown */
  const show = (shown) => {
    for (const row of all(ROWS)) row.hidden = !shown.includes(row);
    for (const section of all(SECTIONS)) section.hidden = !shown.some((row) => section.contains(row));
  };
  /** @param {number} by */
  const turn = (by) => {
    page = (page + by) % pages.length || 0;
    show(pages[page] ?? []);
    dots.textContent = pages.length > 1 ? `${page + 1}/${pages.length}` : "";
  };

  /** @param {number} least */
  function zoomToFit(least) {
    let [fits, tooLarge] = [least, most];
    for (let step = 0; step < ZOOM_STEPS; step++) {
      const zoom = (fits + tooLarge) / 2;
      content.style.zoom = String(zoom);
      if (overflows()) tooLarge = zoom;
      else fits = zoom;
    }
    content.style.zoom = String(fits);
  }

  function fit() {
    const rows = all(ROWS);
    show(rows);
    zoomToFit(rows.length > MOST_UNPAGED ? READABLE_ZOOM : LEAST_ZOOM);
    pages = overflows() ? [[]] : [rows];
    for (const row of pages[0].length ? [] : rows) {
      const last = pages[pages.length - 1];
      show([...last, row]);
      if (overflows() && last.length) pages.push([row]);
      else last.push(row);
    }
    const toPlay = rows.findIndex((row) => row.hasAttribute("aria-current"));
    if (toPlay >= 0 && toPlay !== current) page = pages.findIndex((some) => some.includes(rows[toPlay]));
    current = toPlay;
    turn(0);
  }

  const timer = setInterval(() => (box.isConnected ? turn(1) : clearInterval(timer)), PAGE_MS);
  return { element: h("div.paged", {}, box, dots), content, fit };
}
