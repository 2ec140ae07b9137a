// What the scripts pass each other, and the JSON that views.py sends them.

/** Anything that `h` and `fill` take as content. What is falsy is left out, except 0. */
type Child = Node | string | number | boolean | null | undefined | Child[];

/** A game's board. It is made once, and drawn at each change. */
interface Board<Details> {
  element: HTMLElement;
  draw(state: State<Details>): void;
  /** Buttons for the calls that no camera can see. */
  calls(state: State<Details>): Child;
}

/** Draws now, and at each such event for as long as the tab is on show. */
type On = (event: "state" | "lights" | "oled", draw: () => void) => void;
type View = (on: On, signal: AbortSignal) => Child;

type Reply<Data> = { status: number } & ({ ok: true; data: Data } | { ok: false; data: Refusal });
/** A refusal with `options` is a question. To say yes, send the order again with `agreeing` added. */
type Refusal = { error: string; agreeing?: object; options?: string[] };
type HouseRules = Record<string, boolean | number | string>;

interface State<Details = unknown> extends NightState {
  version: string;
  language: string;
  game: string;
  players: string[];
  rules: HouseRules;
  kit: { dice: string; sets: string };
  score: number[];
  dice: (string | null)[];
  over: boolean;
  board: Details;
  clock: string;
  paused: boolean;
  aiming: boolean;
  awaited: string;
  news: string | null;
  hint: string | null;
  asking: string[] | null;
  /** The question whether the score is right, and its two answers. Play goes on meanwhile. */
  doubt: string[] | null;
  settings: Setting[];
  /** False in a game with no hands to win. `this` says whether a hand is on the board. */
  may_give: { this: boolean } | false;
  reading: Reading;
  faces: string;
  faults: string[];
  cue: { serial: number; kind: string; seat: number | null } | null;
  may_undo: boolean;
  may_redo: boolean;
  aids: Aids;
}

/** One thing in how the match stands: a seat's count up to `most`, or one of the `choices`. */
interface Setting {
  what: string;
  label: string;
  seat: number | null;
  now: number | null;
  most: number;
  choices: { value: number; name: string }[];
}

/** The dice that lie on the table, as hands. */
interface Reading {
  hands: { seat: number; dice: { face: string | null; sure: boolean; id: number }[] }[];
  on_the_board: boolean;
  seen_at: number | null;
}

interface Lights {
  pitch: boolean[];
  goals: boolean[];
}

type Choices = (boolean | string)[] | { least: number; most: number };

interface Wording {
  language: string;
  words: Record<string, string>;
  /** By kind of cue: hertz and seconds. */
  tunes: Record<string, [number, number][]>;
  games: Record<
    string,
    {
      name: string;
      sided: boolean;
      seats: [number, number];
      dice: string[];
      presets: Record<string, HouseRules>;
      choices: Record<string, Choices>;
    }
  >;
}

interface SeenDie {
  /** The tracker's id, if the die is known to belong to the hand under review. */
  id?: number | null;
  face: string;
  x: number;
  y: number;
  size: number;
  sure: boolean;
}

/** The dice on a picture, in its pixels. `line` is a share of its width. */
interface Seen {
  width: number;
  height: number;
  line?: number;
  dice: SeenDie[];
}

interface Fairness {
  player: string;
  faces: string;
  counts: number[];
  verdict: string;
}
