// Downloads a backup of the table.

import { askWithCode, t } from "./connection.js";
import { button } from "./dom.js";

async function download() {
  const { status } = await askWithCode("/api/source"); // any route that needs the code will ask for it
  if (status && status !== 401) location.assign("/api/backup.zip");
}

export const backupButton = () => button("backup", t("ui-backup"), download);
