// The shell: tabs, the cheer, and the code that a QR link carries.

import { camera } from "./camera.js";
import { device } from "./device.js";
import { fill, h } from "./dom.js";
import { league } from "./league.js";
import { match } from "./match.js";
import { newMatch } from "./new-match.js";
import { ask, connect, t, table, toast } from "./table.js";

const VIEWS = { match, league, new: newMatch, camera, device };
const CHEER_MS = 3600;
const offline = document.getElementById("offline");
let leaving, cue;

async function route() {
  const code = location.hash.match(/^#(\d{6})$/)?.[1];
  if (code) {
    history.replaceState(null, "", "#match");
    const reply = await ask("/api/unlock", code);
    if (!reply.ok) toast(reply.data.error);
  }
  if (!table.wording) return;
  const name = Object.keys(VIEWS).find((one) => `#${one}` === location.hash) ?? "match";
  document.documentElement.lang = table.wording.language;
  const tab = (one) => h("a", { href: `#${one}`, "data-key": one, "aria-current": one === name && "page" }, t(`ui-${one}`));
  fill(document.querySelector("nav"), Object.keys(VIEWS).map(tab));
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  // A view calls `on` to be drawn now and at each change, for as long as it is on show.
  const on = (event, draw) => {
    table.addEventListener(event, draw, { signal });
    draw();
  };
  fill(document.querySelector("main"), VIEWS[name](on, signal)).className = `view-${name}`;
}

function cheer({ cue: now, game, over, players, score }) {
  const fresh = cue !== undefined && now && now.serial !== cue?.serial;
  cue = now;
  if (!fresh || now.kind !== "goal") return;
  const shout = t(over ? "ui-winner" : game === "futbol" ? "ui-goal" : "ui-carabina");
  const confetti = Array.from({ length: 40 }, (_, n) => h("i", { "--x": Math.random(), "--delay": Math.random(), "--hue": n * 47 }));
  const banner = h("div.cheer", { role: "status" }, confetti, h("strong", {}, shout), h("span", {}, players[now.seat]), h("span", {}, score.join(" – ")));
  document.body.append(banner);
  setTimeout(() => banner.remove(), CHEER_MS);
}

table.addEventListener("wording", route);
table.addEventListener("state", () => {
  offline.hidden = true;
  cheer(table.state);
});
table.addEventListener("offline", () => {
  offline.textContent = t("ui-offline") || "…";
  offline.hidden = false;
  cue = undefined;
});
addEventListener("hashchange", route);
await route();
connect();
