import { abridged } from "@/lib/core/json";
import type { Comparison, EvaluationDetail, ResultView } from "@/lib/features/evaluations/views";
import {
  capabilityList,
  describeChanges,
  intervalOf,
  points,
  targetOf,
} from "@/lib/features/evaluations/wording";

export interface Report {
  set: string;
  evaluation: EvaluationDetail;
  comparison: Comparison | null;
  wrong: ResultView[];
}

const MOST_LISTED = 50;

export function linesOf({ set, evaluation, comparison, wrong }: Report): string[] {
  const mistakes = evaluation.confusion.filter((it) => it.expected.join() !== it.taken.join());
  const changes = comparison?.changes ?? [];
  return [
    `${set}: ${targetOf(evaluation)}`,
    ...evaluation.notes,
    ...listed(wrong, (result) => [
      `  WRONG  ${oneLine(result.question)}`,
      ...result.failures.map(({ message }) => `         ${oneLine(message)}`),
      ...(result.execution?.notes ?? []).map((note) => `         ${oneLine(note)}`),
    ]),
    ...listed(mistakes, ({ expected, taken, cases }) => [
      `Took ${capabilityList(taken)} for ${capabilityList(expected)}: ${cases}`,
    ]),
    ...(comparison ? [`Since the baseline: ${describeChanges(comparison)}`] : []),
    ...listed(changes, ({ change, after }) => [`  ${change}  ${oneLine(after.question)}`]),
    ...figuresOf(evaluation),
  ];
}

function figuresOf(evaluation: EvaluationDetail): string[] {
  const { accuracy, passed, checked, errors, usage, judge, model_judged, median_ms } = evaluation;
  const cost = usage.unpriced_requests > 0 ? "unknown" : `$${(usage.cost ?? 0).toFixed(4)}`;
  const lines = [
    accuracy &&
      `Accuracy: ${passed} of ${checked}, ${points(accuracy.value)}% (95% interval ${intervalOf(accuracy)}%)`,
    errors > 0 && `Wrong because a run or the judge failed: ${errors}`,
    model_judged > 0 && `Judged by a model (${judge?.model}): ${model_judged}`,
    evaluation.offline_planner && "The offline planner answered, which is not a language model.",
    `Cost: ${cost}, for ${usage.input_tokens + usage.output_tokens} tokens`,
    median_ms !== null && `Latency: median ${median_ms} ms, 95% within ${evaluation.p95_ms} ms`,
    `Evaluation ${evaluation.id}`,
  ];
  return lines.filter((line) => typeof line === "string");
}

function listed<Item>(items: Item[], write: (item: Item) => string[]): string[] {
  const left = items.length - MOST_LISTED;
  return [
    ...items.slice(0, MOST_LISTED).flatMap(write),
    ...(left > 0 ? [`  and ${left} more`] : []),
  ];
}

function oneLine(text: string): string {
  return abridged(text.replace(/\s+/g, " "), 300);
}
