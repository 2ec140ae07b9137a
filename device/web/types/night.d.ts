// The JSON that table_state.py and standings.py send.

interface NightState {
  seated: number[];
  turn: number | null;
  drop_in: boolean;
  under_way: boolean;
  target: string;
  /** How the house rules differ from the usual preset. */
  house: string[];
  taps: Taps | null;
  speech: string[];
  /** Whether the latest change took something back. */
  amended: boolean;
  night: {
    serial: number;
    carried_on: boolean;
    friendly: boolean;
    playing: Here[];
    waiting: Here[];
    next: string | null;
    /** Which tie of a championship the match is for. */
    tie: string | null;
  };
}

interface Person {
  id: string;
  name: string;
}
type Here = Person & { going: boolean };
type Known = Person & { former: string[] };

/** Each `line` is notation: a whole move, or its start. */
interface Taps {
  faces: string;
  pads: { label: string; line: string; dice: number }[];
  hands: { name: string; line: string; dice: string; may_reroll: boolean; may_turn: string }[];
  calls: { label: string; line: string }[];
}

type Column = "played" | "won" | "drawn" | "lost" | "difference" | "points";
type Standing = { person: string; name: string; placed_by: string | null } & Record<Column, number>;

interface Tie {
  id: string;
  /** Null stands for the winner of an earlier tie, and "" for nobody. */
  players: (Person | "" | null)[];
  open: boolean;
  begun: boolean;
  how: "played" | "entered" | "walkover" | null;
  score: number[] | null;
  winner: string | null;
}

interface ChampionshipHeading {
  id: string;
  name: string;
  about: string;
  began: string;
  open: boolean;
  called_off: boolean;
  champions: string[];
}

interface Championship extends ChampionshipHeading {
  running: boolean;
  in_pairs: boolean;
  entrants: (Person & { withdrawn: boolean })[];
  tables: { name: string; rows: Standing[] }[];
  rounds: { name: string; knock_out: boolean; ties: Tie[] }[];
  acts: { id: string; text: string }[];
}

interface Standings {
  games: string[];
  months: string[];
  tonight: Standing[];
  all_time: Standing[];
  known: Known[];
  championships: ChampionshipHeading[];
  /** The championship that the TV shows. */
  featured: string | null;
}

interface PersonsRecord extends Person {
  given: string;
  nickname: string;
  is_a_pair: boolean;
  merged: Person[];
  tonight: Standing[];
  all_time: Standing[];
}

interface PastMatch {
  id: number;
  key: string;
  /** How the match counts in the league. Null if it was not played at the table. */
  counts: string | null;
  tie: string | null;
  started: string;
  game: string;
  players: string[];
  score: number[];
  over: boolean;
  winner: number | null;
}

interface Past {
  matches: PastMatch[];
  damaged: string[];
  /** The id that the next page comes before. */
  earlier: number | null;
}
