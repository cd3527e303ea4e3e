import type { AnswerValue } from "./views";

/** A value in a text. One in an answer matches one in a source that offers any key that it wants. */
export interface Token extends Pick<AnswerValue, "kind" | "start" | "end"> {
  wants: string[];
  offers: string[];
}

/** What words are made of. Scripts that leave no space around a number are left out. */
export const WORD = String.raw`[\d\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]`;

/** What a sticky pattern matches exactly at `index`. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
