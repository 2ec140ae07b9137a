// The shell: tabs, the language, and the code that a QR link carries.

import { stayAwake } from "./awake.js";
import { camera } from "./camera.js";
import { cheerGoals } from "./cheer.js";
import { ask, connect, latest, nextView, order, showWhenOffline, t, toast } from "./connection.js";
import { device } from "./device.js";
import { button, fill, find, h, reopenSheets } from "./dom.js";
import { league } from "./league.js";
import { match } from "./match.js";
import { newMatch } from "./new-match.js";
import { soundCues } from "./sound.js";

/** @type {Record<string, View>} */
const VIEWS = { match, league, new: newMatch, camera, device };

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
  const other = latest.wording.language === "es" ? "en" : "es";
  const language = button("language", other.toUpperCase(), () => order({ do: "speak", language: other }), {
    lang: other,
    "aria-label": t("ui-other-language"),
  });
  fill(find("nav"), Object.keys(VIEWS).map(tab), language);
  const { on, signal } = nextView();
  fill(find("main"), VIEWS[name](on, signal)).className = `view-${name}`;
}

latest.addEventListener("wording", () => route().then(reopenSheets));
showWhenOffline();
addEventListener("hashchange", () => {
  scrollTo(0, 0);
  route();
});
cheerGoals();
soundCues();
stayAwake();
route().then(connect);
