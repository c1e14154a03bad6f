// What the laptop sends, as `table_message.py`, `seat_messages.py` and `pad_messages.py` make it.

type Said = Record<string, unknown>;
type Claims = [rank: string, counts: number[]][];

interface Scores {
  heading: string;
  rows: string[][];
  race: string;
}

interface Told {
  number: number;
  text: string;
  is_verdict: boolean;
}

interface Answer {
  ok: boolean;
  moment?: string;
  message?: string;
  advice?: string;
  way_on?: [question: string, line: string] | null;
  lines?: string[];
  suggestions?: string[];
  is_offer?: boolean;
  sight?: unknown;
}

interface View {
  game: number;
  moment: string;
  claim_moment: string;
  players: string[];
  labels: string[];
  counts: string[];
  remarks: string[];
  virtual: boolean;
  calls_only: boolean;
  controls: string[];
  state: {
    phase: string;
    turn: string | null;
    claim: { count: number } | null;
    discards: { rank: string }[];
    burned: number;
    stock: number;
    unsure: { stock?: number[]; burned?: number[] };
  };
  headline: string | null;
  next: string;
  ranks: string[];
  challenger: string | null;
  challenge: string | null;
  call_word: string;
  recent: Told[];
  under: string;
  correction: string;
  sighting: string;
  ending: { headline: string; places: string[][]; scores: Scores[] } | null;
  rules: [title: string, sections: [heading: string, rules: string[][]][]];
  tap: number;
  answer: Answer | null;
  wait: number;
}

type SeatMove =
  | "claim"
  | "miscount"
  | "passes"
  | "draws"
  | "force"
  | "call"
  | "bet"
  | "peek"
  | "stands"
  | "objection"
  | "judge"
  | "flip"
  | "undo"
  | "wins";

interface SeatView extends View {
  you: string;
  cards: string[];
  peeked: string[];
  hint: string | null;
  can: Partial<Record<SeatMove, boolean>> & {
    claims: Claims;
    losing_leads: string[];
    discards: string[];
    accusable: number[];
  };
}

interface MenuItem {
  label: string;
  play: Said;
  heading: string;
  items: MenuItem[];
  number: string;
}

type PadMove =
  "needs_claimant" | "needs_verdict" | "judge" | "flip" | "passes" | "draws" | "stands" | "final";

interface PadView extends View {
  after: Record<string, { turn: number; ranks: string[]; counts: number[]; callers: number[] }>;
  can: Partial<Record<PadMove, boolean>> & {
    claims: Claims;
    turns: number[];
    callers: number[];
    bettor: number | null;
    undo: string;
    sets: MenuItem;
    winner: MenuItem;
    more: MenuItem;
  };
}

interface TapOptions {
  /** What it says, for as long as it is on its way. A look has none. */
  words?: string;
  /** Whether it was made on a screen that had moved on past the taps before it. */
  follows?: boolean;
  /** The table that it is aimed at, if not the one on the screen. */
  moment?: string;
}

type Send = (body: Said, options?: TapOptions) => Promise<Answer>;

interface ButtonSpec {
  text?: string;
  parts?: Node[];
  /** Without one, it is disabled. */
  action?: (() => unknown) | false | null;
  /** To be read aloud. */
  label?: string;
  /** If the words alone don't tell it. */
  meaning?: string;
  className?: string;
  pressed?: boolean;
  card?: string;
  /** Whether it moves the game on, or opens other buttons. */
  moves?: boolean;
  opens?: boolean;
  settle?: number;
}
