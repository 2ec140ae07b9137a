// Keeps a tap from landing on a control that appeared or moved just before it.

const SETTLE_MS = 400; // longer than a double tap, and shorter than it takes to read a new sheet

let [pressing, settling] = [false, 0];
/** @type {Set<() => void>} */
const waiting = new Set();

addEventListener("pointerdown", () => {
  pressing = true;
});
for (const event of ["pointerup", "pointercancel"])
  addEventListener(event, () =>
    // After the click, which follows the lifting of the finger.
    setTimeout(() => {
      pressing = false;
      const due = [...waiting];
      waiting.clear();
      for (const redraw of due) redraw();
    }),
  );

/** Ignores taps briefly after a sheet opens or closes, so that a double tap's second half does nothing. */
export function settle() {
  document.documentElement.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.documentElement.classList.remove("settling"), SETTLE_MS);
}

/**
 * Where each control is on the screen.
 * @param {HTMLElement} parent
 */
const placesIn = (parent) =>
  new Map(
    [...parent.querySelectorAll("button")].map((one) => [
      one.dataset.key,
      { one, box: one.getBoundingClientRect() },
    ]),
  );

/**
 * Wraps a redraw that play causes. The redraw waits for a finger to lift and keeps the timeline's scroll
 * position. Controls that are new or have moved then ignore taps for a moment.
 * @param {HTMLElement} parent
 * @param {() => void} redraw
 */
export function steadily(parent, redraw) {
  const steady = () => {
    if (pressing) return void waiting.add(steady);
    const before = placesIn(parent);
    const read = [...before].find(([, { one, box }]) => box.bottom > 0 && one.closest(".timeline"));
    const scrolledTo = read && read[1].box.top < innerHeight / 2 && scrollY > 0;
    redraw();
    const now = read && placesIn(parent).get(read[0]);
    if (scrolledTo && now) scrollBy(0, now.box.top - read[1].box.top);
    for (const [key, { one, box }] of before.size ? placesIn(parent) : []) {
      const was = before.get(key);
      const still = was && Math.hypot(was.box.left - box.left, was.box.top - box.top) < box.height / 4;
      if (one.closest(".taps") || (still && !was.one.classList.contains("moved"))) continue;
      one.classList.add("moved");
      setTimeout(() => one.classList.remove("moved"), SETTLE_MS);
    }
  };
  return steady;
}
