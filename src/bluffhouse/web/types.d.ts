// The shapes that the server sends, and what a game's folder must provide.

// biome-ignore lint/suspicious/noExplicitAny: JSON whose shape only a game or a message knows
type Json = any;
type Params = Record<string, Json>;
type Message = { code: string; params: Params };
type Played = [seat: number, move: string];

type Play = (move: string) => unknown;

type VNode = { tag: string; props: Params; children: (VNode | string)[] };
type Child = VNode | string | number | false | null | undefined | Child[];

interface Page {
  view(): Child;
  title?(): string;
  tools?(): Child;
  /** Shows the place within the screen that the rest of the address names. */
  go?(...place: string[]): unknown;
  /** The colour of each seat's player. */
  colours?(): (number | null | undefined)[] | undefined;
  close?(): void;
}

interface Result {
  round: number;
  moves: number;
  points: number[];
  cards: (number | null)[];
  winners: number[];
  story: Message[];
}

interface View {
  game: { name: string; players: number; rules: Params };
  seat: number | null;
  to_move: number[];
  legal_moves: string[];
  round: number;
  leader: number;
  points: number[];
  pot: number;
  is_over: boolean;
  winners: number[];
  history: Played[];
  last_round: Result | null;
  phase: string;
  laid: boolean[];
}

interface Player {
  id: number;
  name: string;
  bot: string | null;
  ready: boolean;
  stand_in: boolean;
  seconds_left: number | null;
  wins: number;
  hints: boolean;
  colour: number;
  hurried: boolean;
  failures: number;
}

interface Remark {
  id: number;
  player: number;
  game: number;
  round: number;
  claim: string | null;
  text: string | null;
  about: number | null;
}

interface Table {
  version: number;
  status: "waiting" | "playing" | "over";
  seat: number | null;
  turn: number;
  to_move: number[];
  legal_moves: string[];
  view: View;
  me: number | null;
  invite: string | null;
  players: Player[];
  seats: (number | null)[];
  games: number;
  leader: number | "lots";
  clock: number | null;
  pace: number;
  skip: boolean;
  chat: boolean;
  talk: Remark[];
  paused: boolean;
  reveal_seconds: number;
  /** When the page received it. */
  at: number;
}

interface Replay {
  record: string;
  download: string;
  players: { name: string; bot: string | null }[];
  colours: (number | null)[];
  history: Played[];
  steps: View[];
}

/** One picture of a game. */
interface Scene<V = View, R = Result> {
  view: V;
  names: string[];
  /** The round that is being shown, if one is. */
  reveal?: R;
  /** Whether its chips have moved yet. */
  paid?: boolean;
  /** The cards that a replay lets one see early. */
  peek?: (number | null)[];
  /** The key of a banner, in place of the game's own. */
  moment?: string;
}

interface MenuEntry {
  name: string;
  bots: string[];
  players: number[];
  rules: Params;
  ranges: Record<string, [number, number]>;
  presets: Record<string, Params>;
  host_rules: Params;
  drills: string[];
}

interface Menu {
  games: MenuEntry[];
  bots: { name: string; needs_solver: boolean }[];
  reactions: string[];
  languages: Record<string, string>;
}

interface GameArt<V = Json, R = Json> {
  /** The table for a guided first game. */
  guide: { players: number; rules: Params };
  emblem(): Child;
  facts(view: V): string[];
  /** What lies in front of a seat. */
  seat(scene: Scene<V, R>, seat: number): Child;
  centre(scene: Scene<V, R>): Child;
  prompt(view: V): string;
  /** `isAfterwards`: a face-down card is entered once it has been shown. */
  controls(view: V, play: Play, isAfterwards?: boolean): Child;
  /** Enters a chance move that was made at a real table. */
  chanceControls?(view: V, play: Play, faces: number[], setFaces: (faces: number[]) => unknown): Child;
  tip(view: V): string;
  /** The likeliest, and then the others. They must not depend on a secret. */
  claims(view: V, seat: number): string[][];
  /** The table with a round's cards face up, before or after its chips move. */
  revealed(before: V, after: V, paid: boolean): V;
  /** The key of a banner for a high point, if this is one. */
  moment(scene: Scene<V, R>): string | null;
  isOut?(view: V, seat: number): boolean;
  /** A table of card values, which can be edited if `change` is given. */
  cardTable?(rules: Params, change?: (edit: (rules: Params) => Params) => unknown): Child;
}

interface MoveOption {
  move: string;
  label: Message;
  share: number;
  value: number;
}

interface Judgement {
  seat: number;
  round: number;
  ply: number;
  made: MoveOption;
  best: MoveOption;
  mix: MoveOption[];
  loss: number;
  grade: string;
  counts: boolean;
  reasons: Message[];
  pictures: { title: Message; odds: Record<string, number> }[];
  theme: string | null;
  tells: { kind: string; expected: number; did: boolean }[];
}

interface RoundReview {
  round: number;
  before: number[];
  after: number[];
  decisions: Judgement[];
}

interface Summary {
  seats: {
    accuracy: number | null;
    decisions: number;
    start: number;
    skill: number;
    luck: number;
    result: number;
    costliest: number[];
  }[];
  costliest: number[];
  bluff: number | null;
  notes: Message[];
}

/** A decision to make: the one that `seat` has after the first `ply` moves of a record. */
interface Position {
  record: string;
  ply: number;
  seat: number;
}
