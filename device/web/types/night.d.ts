// The JSON that night.py sends.

interface NightState {
  seated: number[];
  turn: number | null;
  drop_in: boolean;
  under_way: boolean;
  target: string;
  taps: Taps | null;
  speech: string[];
  /** Whether the latest change took something back. */
  amended: boolean;
  night: {
    serial: number;
    carried_on: boolean;
    friendly: boolean;
    waiting: string[];
    next: string | null;
    tournament: string | null;
  };
}

/** Each `line` is notation: a whole move, or its start. */
interface Taps {
  faces: string;
  pads: { label: string; line: string; dice: number }[];
  hands: { name: string; line: string; dice: string; may_reroll: boolean; may_turn: string }[];
  calls: { label: string; line: string }[];
}

type Standing = { name: string } & Record<"played" | "won" | "drawn" | "lost" | "scored" | "points", number>;

interface Tournament {
  name: string;
  champions: string[];
  table: Standing[] | null;
  rounds: {
    name: string;
    ties: { players: (string | null)[]; score: number[] | null; winner: string | null }[];
  }[];
}

interface Standings {
  games: string[];
  tonight: Standing[];
  all_time: Standing[];
  known: string[];
  tournament: Tournament | null;
}
