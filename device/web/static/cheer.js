// The banner and confetti for a goal or a win.

import { GAMES } from "/games.js";
import { latest, t } from "./connection.js";
import { h } from "./dom.js";

const CHEER_MS = 3600;
const MOST_SCORES = 4;

export function cheerGoals() {
  /** @type {State["cue"] | undefined} Undefined until a state has come, so that no old goal is cheered. */
  let cue;
  /** @type {HTMLElement | undefined} */
  let banner;
  let cheered = "";
  latest.addEventListener("offline", () => {
    cue = undefined;
  });
  latest.addEventListener("state", () => {
    const { cue: now, game, over, players, score } = latest.state;
    const fresh = cue !== undefined && now && now.serial !== cue?.serial && now.kind === "goal";
    cue = now;
    if (fresh || cheered !== String(score)) banner?.remove(); // a banner must not outlast its score
    if (!fresh) return;
    const confetti = Array.from({ length: 40 }, (_, n) =>
      h("i", { "--x": Math.random(), "--delay": Math.random(), "--hue": n * 47 }),
    );
    const shown = h(
      "div.cheer",
      { role: "status" },
      confetti,
      h("strong", {}, t(over ? "ui-winner" : GAMES[game].cheer)),
      h("span", {}, now.seat !== null && players[now.seat]),
      h("span", {}, score.length > MOST_SCORES && now.seat !== null ? score[now.seat] : score.join(" – ")),
    );
    [banner, cheered] = [shown, String(score)];
    document.body.append(shown);
    setTimeout(() => shown.remove(), CHEER_MS);
  });
}
