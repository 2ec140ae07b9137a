// The shell: tabs, the cheer, and the code that a QR link carries.

import { GAMES } from "/games.js";
import { stayAwake } from "./awake.js";
import { camera } from "./camera.js";
import { ask, connect, latest, t, toast } from "./connection.js";
import { device } from "./device.js";
import { fill, find, h } from "./dom.js";
import { league } from "./league.js";
import { match } from "./match.js";
import { newMatch } from "./new-match.js";

/** @type {Record<string, View>} */
const VIEWS = { match, league, new: newMatch, camera, device };
const CHEER_MS = 3600;
const offline = find("#offline");
let leaving = new AbortController();
/** @type {State["cue"] | undefined} Undefined until a state has come, so that no old goal is cheered. */
let cue;

async function route() {
  const code = location.hash.match(/^#(\d{6})$/)?.[1];
  if (code) {
    history.replaceState(null, "", "#match");
    const reply = await ask("/api/unlock", code);
    if (!reply.ok) toast(reply.data.error);
  }
  if (!latest.wording) return;
  const name = Object.keys(VIEWS).find((one) => `#${one}` === location.hash) ?? "match";
  document.documentElement.lang = latest.wording.language;
  /** @param {string} one */
  const tab = (one) =>
    h("a", { href: `#${one}`, "data-key": one, "aria-current": one === name && "page" }, t(`ui-${one}`));
  fill(find("nav"), Object.keys(VIEWS).map(tab));
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  /** @type {On} */
  const on = (event, draw) => {
    latest.addEventListener(event, draw, { signal });
    draw();
  };
  fill(find("main"), VIEWS[name](on, signal)).className = `view-${name}`;
}

/** @param {State} state */
function cheer({ cue: now, game, over, players, score }) {
  const fresh = cue !== undefined && now && now.serial !== cue?.serial;
  cue = now;
  if (!fresh || now.kind !== "goal") return;
  const shout = t(over ? "ui-winner" : GAMES[game].cheer);
  const confetti = Array.from({ length: 40 }, (_, n) =>
    h("i", { "--x": Math.random(), "--delay": Math.random(), "--hue": n * 47 }),
  );
  const banner = h(
    "div.cheer",
    { role: "status" },
    confetti,
    h("strong", {}, shout),
    h("span", {}, now.seat !== null && players[now.seat]),
    h("span", {}, score.join(" – ")),
  );
  document.body.append(banner);
  setTimeout(() => banner.remove(), CHEER_MS);
}

latest.addEventListener("wording", route);
latest.addEventListener("state", () => {
  offline.hidden = true;
  cheer(latest.state);
});
latest.addEventListener("offline", () => {
  offline.textContent = t("ui-offline") || "…";
  offline.hidden = false;
  cue = undefined;
});
addEventListener("hashchange", route);
stayAwake();
await route();
connect();
