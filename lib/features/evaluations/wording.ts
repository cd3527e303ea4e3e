// What the pages and the command line both say. Browser-safe.
import type { Added, Comparison, Estimate, EvaluationView } from "./views";

/** Whole points, but never a perfect or an empty score that is not one. */
export function points(share: number): number {
  const whole = Math.round(100 * share) || 0;
  const misleads = whole % 100 === 0 && whole !== 100 * share;
  return misleads ? Number((100 * share).toFixed(2)) : whole;
}

export function intervalOf({ low, high }: Estimate): string {
  return `${Math.round(100 * low) || 0} to ${Math.round(100 * high) || 0}`;
}

export function targetOf({ version, drafts, connection }: EvaluationView): string {
  const listed = drafts.length > 3 ? `${drafts.length} workflows` : drafts.join(", ");
  const what =
    drafts.length === 0
      ? `Published v${version}`
      : `${drafts.length === 1 ? "Draft" : "Drafts"} of ${listed}`;
  return connection ? `${what}, on ${connection.name}` : what;
}

export function capabilityList(slugs: string[]): string {
  return slugs.join(" + ") || "no capability";
}

export function describeChanges({ cases, gained, lost, errors, difference }: Comparison): string {
  if (!difference) return "The two have no case in common.";
  const change = `${difference.value > 0 ? "+" : ""}${points(difference.value)} points`;
  const doubt = errors > 0 ? ` In ${errors} of these, a run or the judge failed.` : "";
  return `${gained} gained, ${lost} lost, of ${cases} in both: ${change} (95% interval ${intervalOf(difference)}).${doubt}`;
}

export function describeAdded({ added, updated, deleted }: Added): string {
  const parts = Object.entries({ added, updated, deleted }).filter(([, count]) => count > 0);
  const counts = parts.map(([verb, count]) => `${count} ${verb}`).join(", ");
  return counts ? `Cases: ${counts}.` : "The set already has these cases.";
}
