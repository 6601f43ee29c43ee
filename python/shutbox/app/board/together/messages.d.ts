// What the hall sends. Each type mirrors the struct of the same name in `shutbox._play.tables`.

import type {
  BoxView,
  CoachReport,
  Control,
  Hint,
  MatchView,
  Option,
  Scene,
  ScoreSheet,
} from "../messages.js";

export type Kind = "match" | "class";
export type Deed = "seat" | "unseat" | "stand_in" | "make_host" | "remove";

export interface Person {
  id: number;
  name: string;
  level: string;
  seated: boolean;
  host: boolean;
  away: boolean;
  stand_in: boolean;
  deeds: Deed[];
}

export interface Bar {
  label: string;
  count: number;
  expected: number;
}

export interface Rank {
  place: number;
  name: string;
  value: string;
  turns: number;
}

export interface Discussion {
  box: BoxView;
  question: string;
  tally: string;
  best: number[];
  answer: string;
}

export interface ClassReport {
  turns: number;
  headline: string;
  summary: string;
  progress: { name: string; turns: number }[];
  bars: Bar[];
  by_score: Rank[];
  by_cost: Rank[];
  mistakes: Discussion[];
  no_mistakes: string;
  downloadable: boolean;
}

export interface TableView {
  code: string;
  kind: Kind;
  name: string;
  stage: "lobby" | "playing" | "over";
  you: number;
  hosting: boolean;
  acted: number;
  step: number;
  to_play: number | null;
  people: Person[];
  locked: boolean;
  may_leave: boolean;
  about: string[];
  cannot_start: string;
  settings: Control[];
  levels: Option[];
  match: MatchView | null;
  report: ClassReport | null;
}

export interface Invitation {
  url: string;
  qr: string[];
  advice: string;
}

export interface Answer {
  type: "answer";
  number: number;
  refused?: string;
  hint?: Hint;
  coach?: CoachReport;
  sheet?: ScoreSheet;
  invitation?: Invitation;
  csv?: string;
}

export interface Update {
  type: "update";
  version: number;
  table: TableView;
  events: Scene[];
  answer: Answer | null;
}

export interface TurnedAway {
  type: "turned_away";
  why: "stranger" | "refused" | "gone" | "later";
  message: string;
}

export type Notice = Answer | Update | TurnedAway | { type: "created"; code: string };
