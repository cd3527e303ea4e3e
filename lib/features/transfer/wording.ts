import type { Imported } from "./shapes";

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Such as "2 created, 1 unchanged, 2 published". */
export function tally(workflows: Imported[]): string {
  const counts = { created: 0, updated: 0, unchanged: 0, published: 0 };
  for (const { change, published } of workflows) {
    counts[change] += 1;
    if (published) counts.published += 1;
  }
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([word, count]) => `${count} ${word}`)
    .join(", ");
}
