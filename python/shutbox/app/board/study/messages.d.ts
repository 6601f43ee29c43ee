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

export interface StudyReply<View> {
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

export interface AdviceButton {
  label: string;
  action: Action | null;
}

export interface RollKeypad {
  prompt: string;
  slots: string[];
  keys: { number: number; allowed: boolean; chosen: boolean }[];
}

export interface Advice {
  heading: string;
  figures: Figure[];
  lines: string[];
  button: AdviceButton;
  tiles: number[];
  others: { button: AdviceButton; as_good: boolean; figures: Figure[] }[];
  unlisted: string;
  fatal_rolls: string;
}

export interface AdviserSeat {
  name: string;
  score: string;
  active: boolean;
  winner: boolean;
}

export interface AdviserView {
  box: BoxView;
  picks: number[];
  seats: AdviserSeat[];
  keypad: RollKeypad;
  advice: Advice;
  correction: AdviceButton | null;
  can_open_all: boolean;
  under_way: boolean;
  goal: Control[];
}

export interface Feedback {
  is_right: boolean;
  heading: string;
  reason: string;
  chosen: number[];
  best: number[];
  ranking: [string, string, string][];
}

export interface PracticeQuestion {
  box: BoxView;
  text: string;
  note: string;
  answers: { label: string; tiles: number[] }[];
  feedback: Feedback | null;
}

export interface PracticeView {
  tally: Figure[];
  question: PracticeQuestion | string;
  controls: Control[];
}

export interface HeadlineFigure {
  name: string;
  value: string;
  note: string;
  exact: string;
}

export interface StrategyCard {
  rules: string;
  perfect_play: string;
  first_move_advice: string;
  first_moves: Figure[];
  one_die_advice: string;
  one_die_exceptions: { heading: string; positions: string[] }[];
  one_die_unlisted: string;
  simple_rule_advice: string;
  exceptions: string[][];
}

export interface StrategyView {
  rules: string[];
  headline: HeadlineFigure[];
  card: StrategyCard;
}
