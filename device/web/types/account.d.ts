// The JSON that accounts.py sends.

/** One request for advice, made after `moves` moves. */
interface Asked {
  moves: number;
  clock: string;
  text: string;
}

interface Aids {
  /** Null in a game that has no live chance. */
  chance: boolean | null;
  advice: boolean;
  /** Whether anyone has a choice to ask about. */
  choosing: boolean;
  asked: Asked[];
}

/** What each seat could expect after `moves` moves. */
type LinePoint = [moves: number, expected: number[]];
type LedgerRow = { label: string; amount: string };

interface Ending {
  headline: string | null;
  ledgers: { seat: number; rows: LedgerRow[] }[];
  /** Each seat's costliest choice. */
  mistakes: { text: string; item: TimelineItem | null }[];
  turning_points: { moves: number; seat: number; text: string; item: TimelineItem }[];
}

interface Account extends Reviewable {
  game: string;
  asked: Asked[];
  unit: "chance" | "goals" | "points";
  title: string;
  line: LinePoint[];
  score: number[];
  end: Ending | null;
  working?: false;
}

type AccountReply = Account | { unit?: undefined; asked: Asked[]; working?: boolean; refusal?: string };

interface Luck {
  working: boolean;
  totals: { title: string; rows: LedgerRow[] }[];
}

/** A box on the TV, whose content is made as large as fits. */
interface Fitted {
  element: HTMLElement;
  content: HTMLElement;
  fit(): void;
}
