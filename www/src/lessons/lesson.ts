// A lesson, as scripts/lessons/read.js makes it from Markdown. Its HTML is the project's own, never a user's.

export interface Block {
  kind: "text" | "predict" | "try" | "explain" | "challenge" | "hint" | "equations";
  html: string;
  /** A prediction that is picked and not written. */
  choices?: string[];
}

export interface Term {
  /** A metric's name, or `time`. */
  metric: string;
  sign: "<" | ">" | "=";
  value: number;
}

export interface Goal {
  terms: Term[];
  /** Simulated seconds for which all the terms must hold. */
  hold: number;
}

export interface Step {
  /** The same in every language. Answers are kept under it. */
  id: string;
  title: string;
  link: string;
  controls: string[];
  plotted: string[];
  /** Whether its metrics do not change with time, so that there is nothing to play or plot. */
  still?: boolean;
  goal?: Goal;
  solution?: string;
  blocks: Block[];
}

export interface Lesson {
  id: string;
  language: string;
  scene: string;
  title: string;
  summary: string;
  steps: Step[];
  guide: string;
}

/** The name under which the answer to a step's block is kept. Adding text to a step does not change it. */
export function answerKey(step: Step, block: Block): string {
  return `${step.id} ${block.kind} ${step.blocks.filter(({ kind }) => kind === block.kind).indexOf(block)}`;
}
