// Downloads a backup of the table, or a report of one match.

import { askWithCode, t } from "./connection.js";
import { button } from "./dom.js";
import { confirmed } from "./people.js";

/** @param {string} path */
async function download(path) {
  const { status } = await askWithCode("/api/source"); // any route that needs the code will ask for it
  if (status && status !== 401) location.assign(path);
}

export const backupButton = () => button("backup", t("ui-backup"), () => download("/api/backup.zip"));

/** @param {() => string} key Returns the match's key. */
export const reportButton = (key) =>
  button("report", t("ui-report"), async () => {
    const path = `/api/report/${key()}.zip`;
    if (await confirmed(t("ui-report"), t("ui-report-help"), t("ui-report"))) download(path);
  });
