// Scores the offline planner on two categories of the Berkeley Function Calling Leaderboard.
// Usage: npx tsx bench/planner.ts <folder that holds BFCL_v4_multiple.json>
import { plan, type Plan } from "@/lib/ai/planner/plan";
import { rank } from "@/lib/ai/planner/rank";
import { readRequest } from "@/lib/ai/planner/request";
import { profileOf } from "@/lib/ai/planner/tool-profile";
import type { ToolSpec } from "@/lib/core/model";
import {
  areAccepted,
  dataFolder,
  readAnswers,
  readQuestions,
  type Answer,
  type Question,
} from "./bfcl";

type Marks = Record<string, boolean>;

const NOW = new Date(2026, 0, 15);

function toolName(name: string): string {
  return `uc_${name
    .replace(/[^a-z\d]+/gi, "-")
    .replace(/(?<=[a-z])(?=[A-Z])/g, "-")
    .toLowerCase()}`;
}

function toolsOf(question: Question): ToolSpec[] {
  return question.function.map((tool) => ({ ...tool, name: toolName(tool.name) }));
}

function messageOf(question: Question): string {
  return question.question[0]?.at(-1)?.content ?? "";
}

function planFor(question: Question): Plan {
  const offer = { tools: toolsOf(question).map(profileOf), files: [], tables: [] };
  return plan(messageOf(question), offer, NOW);
}

function markMultiple(question: Question, answer: Answer | undefined): Marks {
  const [expected] = Object.entries(answer?.ground_truth[0] ?? {});
  if (!expected) throw new Error(`There is no answer for ${question.id}.`);
  const name = toolName(expected[0]);
  const tools = toolsOf(question);
  const { calls } = planFor(question);
  const tokens = readRequest(messageOf(question), NOW).clauses.flatMap((clause) => clause.tokens);
  const [first, second] = rank({ tokens, mood: "order" }, tools.map(profileOf));
  const right = calls.length === 1 && calls[0]?.name === name;
  return {
    "multiple: ranks the right tool first":
      first?.tool.name === name && first.score !== second?.score,
    "multiple: makes one call, to the right tool": right,
    "multiple: and every argument is accepted":
      right && areAccepted(calls[0]?.arguments ?? {}, expected[1]),
    "multiple: calls a wrong tool": calls.some((call) => call.name !== name),
    "multiple: calls nothing": calls.length === 0,
  };
}

function markIrrelevance(question: Question): Marks {
  const { calls } = planFor(question);
  return { "irrelevance: rightly calls nothing": calls.length === 0 };
}

function report(questions: Question[], mark: (question: Question) => Marks): void {
  const marked = questions.map((question) => ({
    odd: Number(question.id.split("_").at(-1)) % 2 === 1,
    marks: mark(question),
  }));
  const groups = [marked.filter(({ odd }) => !odd), marked.filter(({ odd }) => odd), marked];
  for (const measure of Object.keys(marked[0]?.marks ?? {})) {
    const cells = groups.map((group) => {
      const count = group.filter(({ marks }) => marks[measure]).length;
      return `${count}/${group.length} (${((100 * count) / group.length).toFixed(1)}%)`;
    });
    console.log(`| ${[measure, ...cells].join(" | ")} |`);
  }
}

const folder = dataFolder("planner");
const answers = readAnswers(folder);

console.log("| measure | even (tuned on) | odd (held out) | all |\n| --- | --- | --- | --- |");
report(readQuestions(folder, "multiple"), (question) =>
  markMultiple(question, answers.get(question.id)),
);
report(readQuestions(folder, "irrelevance"), markIrrelevance);
