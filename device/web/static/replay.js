// The seconds that led to a move. It ends on the move's photograph, with the dice as they were read.

import { ask, t } from "./connection.js";
import { button, h } from "./dom.js";

const SLOW = 4; // slow motion takes this many times as long
const LONGEST_FRAME_MS = 500; // shortens the wait where nothing moved

/**
 * The replay's frames, oldest first. Empty if the move has no replay.
 * @param {string} name
 * @returns {Promise<ReplayFrame[]>}
 */
async function framesOf(name) {
  /** @type {Reply<[number, string][]>} */
  const { ok, data } = await ask(`/api/replay/${name}`);
  /** @param {[number, string]} shot */
  const decode = async ([before, jpeg]) => {
    const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
    return { before, bitmap: await createImageBitmap(new Blob([bytes])) };
  };
  return ok ? Promise.all(data.map(decode)).catch(() => []) : [];
}

/**
 * @param {HTMLElement} element
 * @param {ReplayFrame[]} frames
 * @param {boolean} atOnce
 */
function addPlayer(element, frames, atOnce) {
  const { width, height } = frames[0].bitmap;
  const canvas = h("canvas", { width, height, hidden: true });
  const slider = h("input", { type: "range", max: frames.length, "aria-label": t("ui-replay") });
  const time = h("output");
  let [at, timer, slow] = [frames.length, 0, false];
  /** @param {number} n One past the last frame is the photograph. */
  const go = (n) => {
    at = Math.max(0, Math.min(frames.length, n));
    slider.value = String(at);
    canvas.hidden = at === frames.length;
    time.textContent = canvas.hidden ? "" : `−${(frames[at].before / 1000).toFixed(1)} s`;
    if (!canvas.hidden) canvas.getContext("2d")?.drawImage(frames[at].bitmap, 0, 0, width, height);
  };
  /** @param {boolean} playing */
  const run = (playing) => {
    clearTimeout(timer);
    timer = 0;
    const going = playing && at < frames.length;
    play.textContent = going ? "❚❚" : "▶\ufe0e";
    play.setAttribute("aria-label", t(going ? "ui-replay-pause" : "ui-replay"));
    if (!going) return;
    const lasts = Math.min(LONGEST_FRAME_MS, frames[at].before - (frames[at + 1]?.before ?? 0));
    timer = setTimeout(
      () => {
        go(at + 1);
        run(element.isConnected);
      },
      lasts * (slow ? SLOW : 1),
    );
  };
  const start = () => {
    if (at === frames.length) go(0);
    run(true);
  };
  /** @param {number} n */
  const stopAt = (n) => {
    go(n);
    run(false);
  };
  const play = button("play", "", () => (timer ? run(false) : start()));
  const slowly = button(
    "slow",
    "¼×",
    () => {
      slow = !slow;
      slowly.setAttribute("aria-pressed", String(slow));
      if (slow) start();
    },
    { "aria-label": t("ui-replay-slow"), "aria-pressed": "false" },
  );
  slider.addEventListener("input", () => stopAt(Number(slider.value)));
  // Shows the photograph, whose dice can be tapped.
  canvas.addEventListener("click", () => stopAt(frames.length));
  element.firstElementChild?.append(canvas, time);
  element.append(
    h(
      "div.reel",
      {},
      play,
      button("back", "‹", () => stopAt(at - 1), { "aria-label": t("ui-replay-back") }),
      slider,
      button("on", "›", () => stopAt(at + 1), { "aria-label": t("ui-replay-on") }),
      slowly,
    ),
  );
  stopAt(at);
  if (!atOnce || matchMedia("(prefers-reduced-motion)").matches) return;
  const inView = new IntersectionObserver(
    (seen) => {
      if (!seen.some((one) => one.isIntersecting)) return;
      inView.disconnect();
      start();
    },
    { threshold: 0.5 },
  );
  inView.observe(element);
  element.addEventListener("pointerdown", () => inView.disconnect());
}

/**
 * The marked photograph. The replay's controls are added once its frames have loaded.
 * @param {string} name
 * @param {HTMLElement} still
 * @param {boolean} atOnce Whether to play it unasked.
 */
export function replay(name, still, atOnce) {
  const element = h("div.replay", {}, h("div.screen", {}, still));
  const frames = framesOf(name);
  frames.then((all) => all.length && addPlayer(element, all, atOnce));
  return { element, frames };
}
