// What the server sends. Each type mirrors the struct of the same name in `shutbox._play.study`.

import type { Action, BoxView, Control } from "../messages.js";

/** A page's state. Only the server looks at more than its link. */
export interface State {
  link: string;
  [more: string]: unknown;
}

export interface RulesForm {
  link: string;
  summary: string;
  controls: Control[];
}

export interface Reply<View> {
  state: State;
  rules: RulesForm;
  view: View;
  remark: string;
}

export interface Broken {
  broken: string;
}

export interface Figure {
  name: string;
  value: string;
}

export interface Button {
  label: string;
  action: Action | null;
}

export interface Keypad {
  prompt: string;
  slots: string[];
  keys: { number: number; allowed: boolean; chosen: boolean }[];
}

export interface Advice {
  heading: string;
  figures: Figure[];
  lines: string[];
  button: Button;
  tiles: number[];
  others: { button: Button; as_good: boolean; figures: Figure[] }[];
  unlisted: string;
  fatal_rolls: string;
}

export interface Seat {
  name: string;
  score: string;
  active: boolean;
  winner: boolean;
}

export interface AdviserView {
  box: BoxView;
  picks: number[];
  seats: Seat[];
  keypad: Keypad;
  advice: Advice;
  can_open_all: boolean;
  goal: Control[];
}

export interface Marking {
  is_right: boolean;
  heading: string;
  reason: string;
  chosen: number[];
  best: number[];
  ranking: [string, string, string][];
}

export interface Question {
  box: BoxView;
  text: string;
  note: string;
  answers: { label: string; tiles: number[] }[];
  marking: Marking | null;
}

export interface PracticeView {
  tally: Figure[];
  question: Question | string;
  controls: Control[];
}
