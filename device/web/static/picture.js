// Words and photographs as one picture, which any phone can keep or send.

import { h, isolated } from "./dom.js";

export const [WIDTH, MARGIN, GAP] = [1080, 40, 16];
export const INNER = WIDTH - 2 * MARGIN;
const TALLEST = 12000; // times WIDTH, this is under the 16 megapixels that an iPhone's canvas may have
const PHOTO_TALLEST = 640;
const [STRIP_FRAMES, STRIP_COLUMNS] = [8, 4];
export const [NIGHT, IVORY, DIM, AMBER, LIT] = ["#15110d", "#f6efe0", "#b5a68f", "#ffb938", "#5cf08a"];

/** A canvas that is filled from the top down. */
export class Card {
  constructor(tall = 1) {
    this.canvas = h("canvas", { width: WIDTH, height: tall });
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.pen.fillStyle = NIGHT;
    this.pen.fillRect(0, 0, WIDTH, tall);
    this.pen.textBaseline = "top";
    this.top = MARGIN;
  }

  /** @type {(words: string, x: number, y: number, size: number, colour: string) => void} */
  write(words, x, y, size, colour) {
    this.pen.font = `600 ${size}px system-ui, sans-serif`;
    this.pen.fillStyle = colour;
    this.pen.fillText(isolated(words), x, y, INNER);
  }

  /** @type {(words: string, size: number, colour: string) => void} */
  paragraph(words, size, colour) {
    this.pen.font = `600 ${size}px system-ui, sans-serif`;
    const lines = [""];
    for (const word of words.split(" ")) {
      if (lines[lines.length - 1] && this.pen.measureText(lines[lines.length - 1] + word).width > INNER)
        lines.push("");
      lines[lines.length - 1] += `${word} `;
    }
    for (const line of lines) {
      this.write(line, MARGIN, this.top, size, colour);
      this.top += 1.3 * size;
    }
    this.top += GAP;
  }

  /** @type {(image: HTMLImageElement, picture: Picture) => void} */
  photo(image, { width, height, dice }) {
    const scale = Math.min(INNER / width, PHOTO_TALLEST / height);
    this.pen.drawImage(image, MARGIN, this.top, width * scale, height * scale);
    for (const { x, y, size, face, read } of dice) {
      const [left, top, radius] = [MARGIN + x * scale, this.top + y * scale, 0.8 * size * scale];
      Object.assign(this.pen, { strokeStyle: face === read ? LIT : AMBER, lineWidth: 2 });
      this.pen.beginPath();
      this.pen.arc(left, top, radius, 0, 2 * Math.PI);
      this.pen.stroke();
      const label = face === read ? face : `${read}→${face}`;
      this.write(label, left + 0.7 * radius, top - radius - 14, 22, face === read ? LIT : AMBER);
    }
    this.top += height * scale + GAP;
  }

  /** @param {ReplayFrame[]} frames */
  strip(frames) {
    const shown = frames.slice(-STRIP_FRAMES);
    const wide = INNER / STRIP_COLUMNS;
    const tall = Math.min(wide, (wide * shown[0].bitmap.height) / shown[0].bitmap.width);
    shown.forEach(({ bitmap, before }, n) => {
      const [x, y] = [MARGIN + (n % STRIP_COLUMNS) * wide, this.top + Math.floor(n / STRIP_COLUMNS) * tall];
      this.pen.drawImage(bitmap, x, y, (tall * bitmap.width) / bitmap.height - 4, tall - 4);
      this.write(`−${(before / 1000).toFixed(1)} s`, x + 6, y + 6, 20, IVORY);
    });
    this.top += Math.ceil(shown.length / STRIP_COLUMNS) * tall + GAP;
  }
}

/**
 * @param {(card: Card) => Card} draw It is called twice: to measure, and to draw.
 * @param {string} name The file's name, without its extension.
 */
export function savePicture(draw, name) {
  const tall = draw(new Card()).top + MARGIN;
  const shrink = Math.min(1, TALLEST / tall);
  const card = new Card(tall * shrink);
  card.pen.scale(shrink, shrink);
  draw(card).canvas.toBlob(
    (blob) => {
      const href = URL.createObjectURL(/** @type {Blob} */ (blob));
      h("a", { href, download: `${name}.jpg` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    },
    "image/jpeg",
    0.88,
  );
}
