// What the server sends. Each type mirrors the struct of the same name in `shutbox._play`.

export interface Tile {
  id: number;
  number: number;
  name: string;
}

export interface Choice {
  moves: number[][];
  sums: number[];
  prompt: string;
}

export interface BoxView {
  rows: Tile[][];
  open: number[];
  covered: number[];
  choice: Choice | null;
  dice: number[];
  sides: number;
  resting: boolean;
  label: string;
  idle: string;
}

export interface Card {
  name: string;
  value: string;
  detail: string;
  active: boolean;
  winner: boolean;
  row: BoxView | null;
}

export interface Scoreboard {
  title: string;
  target: string;
  cards: Card[];
}

export interface MatchView {
  phase: "roll" | "pick" | "wait" | "over";
  box: BoxView;
  dice_options: number[];
  message: string[];
  scoreboard: Scoreboard;
  next: string | null;
  coach: boolean;
  sheet: boolean;
  hints: boolean;
  help: string[];
  own_dice: boolean;
  undo: boolean;
  next_label: string;
}

interface Told {
  watched: boolean;
  message: string[];
}

export type Scene =
  | (Told & { kind: "turn"; box: BoxView; scoreboard: Scoreboard })
  | (Told & { kind: "roll"; dice: number[] })
  | (Told & { kind: "shut"; tiles: number[]; covered: number[] })
  | (Told & { kind: "end"; box_shut: boolean; cheer: boolean; label: string; scoreboard: Scoreboard });

export interface Hint {
  tiles: number[];
  dice: number | null;
  message: string[];
}

export interface ChartedRoll {
  before: number;
  dice_cost: number;
  rolled: number;
  move_cost: number;
  text: string;
}

export interface Retry {
  question: string;
  box: BoxView;
  attempts: { choice: number | number[]; right: boolean; verdict: string }[];
  best: number | number[];
  answer: string;
}

export interface CoachReport {
  seat: number;
  turns: { seat: number; name: string }[];
  verdict: string;
  summary: string;
  expected: number;
  rolls: ChartedRoll[];
  mistakes: Retry[];
  text: string;
}

export interface ScoreSheet {
  names: string[];
  rows: { title: string; cells: string[]; winners: number[] }[];
  remarks: string[];
}

export interface Option {
  value: unknown;
  label: string;
  about: string;
  disabled: boolean;
}

export interface Control {
  name: string;
  label: string;
  kind: "segments" | "menu" | "switch" | "number" | "text" | "names" | "boxes" | "fold" | "lines";
  value: unknown;
  options: Option[];
  help: string;
  controls: Control[];
  limits: { fewest: number; most: number; longest: number } | null;
}

export interface Action {
  type: string;
  [detail: string]: unknown;
}

/** What a board needs of a reply. One without a view only ends the wait. */
export interface Reply {
  view?: MatchView | null;
  events?: Scene[];
  refused?: string | null;
  hint?: Hint | null;
  coach?: CoachReport | null;
  sheet?: ScoreSheet | null;
}

export interface StatisticsReport {
  sections: { title: string; lines: { key: string; rules: string; figures: Record<string, string> }[] }[];
  note: string;
}

export interface DailyReport {
  playing: boolean;
  lines: string[];
  share: string;
  offer: string;
}

export interface Standing {
  speed: "slow" | "normal" | "fast" | "instant";
  sound: boolean;
  waiting: boolean;
  daily: boolean;
  statistics_full: boolean;
  advise_keeping: boolean;
  has_statistics: boolean;
}

export interface SoloReply extends Reply {
  save?: string;
  unreadable?: string;
  standing: Standing;
  settings?: Control[];
  statistics?: StatisticsReport;
  daily?: DailyReport;
  export?: string;
  question?: string;
  notice?: string;
}
