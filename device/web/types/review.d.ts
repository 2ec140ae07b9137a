// The JSON that review.py sends, and what the review's scripts pass each other.

/** A seat's dice, and the move that left them so. */
interface JudgedHand {
  seat: number;
  dice: string;
  index: number;
  pictured: boolean;
}

interface TimelineItem {
  index: number;
  /** Whether this is the verdict on the previous hand, which this move ended. */
  closing: boolean;
  clock: string;
  seat: number | null;
  text: string;
  law: string;
  rulings: { law: string; text: string }[];
  kind: string;
  hands: JudgedHand[];
  /** The move has a photograph of its own, beside those of the hands. */
  pictured: boolean;
  corrected: boolean;
  guessed: boolean;
}

/** What a review needs to know of its match. */
interface Reviewable {
  version: string;
  players: string[];
  started: string;
}

interface Timeline extends Reviewable {
  game: string;
  score: number[];
  items: TimelineItem[];
  notes: { clock: string; text: string }[];
  /** How many rows to ask for next, if there are earlier ones. */
  more: number | false;
  unsure: boolean;
  may_undo: boolean;
}

/** A die's `face` is what it counts as. After a correction, that differs from what was `read`. */
interface Picture extends Seen {
  name: string;
  dice: (SeenDie & { read: string })[];
}

interface ReplayFrame {
  /** Milliseconds before the photograph. */
  before: number;
  bitmap: ImageBitmap;
}

/** One part of a review: a hand, a photograph, or both. */
interface Exhibit extends Partial<JudgedHand> {
  index: number;
  title?: string;
  caption: string | null;
  loaded?: { image: HTMLImageElement; picture: Picture; frames: Promise<ReplayFrame[]> };
}
