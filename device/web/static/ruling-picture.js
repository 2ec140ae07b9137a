// A ruling's evidence as one picture.

import { t } from "./connection.js";
import { grouped } from "./dom.js";
import { AMBER, DIM, IVORY, savePicture } from "./picture.js";

/**
 * @param {Reviewable} record
 * @param {TimelineItem} item
 * @param {Exhibit[]} exhibits
 * @param {string[]} laws
 */
export async function saveRuling(record, item, exhibits, laws) {
  const parts = await Promise.all(
    exhibits.map(async (exhibit) => {
      const { image, frames } = exhibit.loaded ?? {};
      const whole = await image?.decode().then(
        () => true,
        () => false,
      );
      return { ...exhibit, loaded: whole ? exhibit.loaded : undefined, frames: (await frames) ?? [] };
    }),
  );
  /** @param {import("./picture.js").Card} card */
  const draw = (card) => {
    const when = `${record.started.slice(0, 16).replace("T", " ")} · ${item.clock}`;
    card.paragraph(`${record.players.join(" · ")} · ${when}`, 28, DIM);
    for (const ruling of item.rulings) card.paragraph(ruling.text, 44, AMBER);
    for (const { title, dice, caption, loaded, frames } of parts) {
      const faces = dice && grouped(dice).join(" ").replaceAll("T", "10");
      card.paragraph([title && `${title}: ${faces}`, caption].filter(Boolean).join(" · "), 40, IVORY);
      if (frames.length) card.strip(frames);
      if (loaded) card.photo(loaded.image, loaded.picture);
    }
    for (const law of laws) card.paragraph(`${law}  ${t(`law-${law}`)}`, 30, IVORY);
    return card;
  };
  savePicture(draw, `cacho-${record.started.slice(0, 10)}-${item.index + 1}`);
}
