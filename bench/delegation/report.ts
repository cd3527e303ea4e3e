import { differenceOf, shareOf } from "@/lib/features/evaluations/intervals";
import { intervalOf } from "@/lib/features/evaluations/wording";
import { areAccepted } from "../bfcl";
import type { Case } from "./cases";
import type { FirstTurn } from "./sides";

export const SIDES = ["bare", "product"] as const;

export type Side = (typeof SIDES)[number];

export interface Outcome extends FirstTurn {
  side: Side;
  id: string;
}

/** A table of both sides. The target is missed if the product is right less often on either measure. */
export function report(cases: Case[], outcomes: Outcome[]): { text: string; isMissed: boolean } {
  const find = (side: Side, { id }: Case): Outcome | undefined =>
    outcomes.find((it) => it.side === side && it.id === id);
  const paired = cases.flatMap((item) => {
    const [product, bare] = [find("product", item), find("bare", item)];
    return product && bare ? { item, product, bare } : [];
  });
  if (paired.length === 0) return { text: "No question has both replies yet.", isMissed: false };

  const measures = [
    { name: "Right tool and arguments", pairs: paired.filter(({ item }) => item.expected) },
    { name: "Rightly calls nothing", pairs: paired.filter(({ item }) => !item.expected) },
  ].filter(({ pairs }) => pairs.length > 0);
  const rows = measures.map(({ name, pairs }) => {
    const product = pairs.map((it) => isRight(it.item, it.product));
    const bare = pairs.map((it) => isRight(it.item, it.bare));
    const cells = [name, share(product), share(bare), difference(product, bare)];
    return { cells, isBehind: countOf(product) < countOf(bare) };
  });
  const tokens = (side: Side): string =>
    paired.reduce((sum, pair) => sum + pair[side].prompt_tokens, 0).toLocaleString("en");
  const table = [
    ["", "Through Switchboard", "Bare", "Difference, in points"],
    ["---", "---", "---", "---"],
    ...rows.map(({ cells }) => cells),
    ["Prompt tokens", tokens("product"), tokens("bare"), ""],
  ];
  const isMissed = rows.some(({ isBehind }) => isBehind);
  const verdict = `The target, at least as good as bare on both measures, is ${isMissed ? "missed" : "met"}.`;
  const lines = table.map((cells) => `| ${cells.join(" | ")} |`);
  return { text: [...lines, "", `Brackets hold 95% intervals. ${verdict}`].join("\n"), isMissed };
}

function isRight({ expected }: Case, { calls, text }: FirstTurn): boolean {
  const [call] = calls;
  // A server may drop a call that was cut off, and so leave an empty reply.
  if (!expected || !call) return !expected && !call && text.trim() !== "";
  const isRightTool = calls.length === 1 && call.name === expected.name;
  return isRightTool && areAccepted(call.arguments, expected.accepted);
}

function countOf(marks: boolean[]): number {
  return marks.filter(Boolean).length;
}

function share(marks: boolean[]): string {
  const [right, all] = [countOf(marks), marks.length];
  return `${right} of ${all} (${intervalOf(shareOf(right, all))}%)`;
}

function difference(product: boolean[], bare: boolean[]): string {
  const won = countOf(product.map((right, index) => right && !bare[index]));
  const lost = countOf(bare.map((right, index) => right && !product[index]));
  const estimate = differenceOf(won, lost, product.length);
  return `${Math.round(100 * estimate.value)} (${intervalOf(estimate)})`;
}
