// How the list of workflows is narrowed and ordered, by the API and by its page alike. Browser-safe.
import type { WorkflowSummary } from "./views";

export const WORKFLOW_STATUSES = ["published", "changed", "draft"] as const;
export const WORKFLOW_SORTS = ["name", "updated", "last_run"] as const;

export interface WorkflowFilter {
  tag?: string;
  group?: string;
  status?: (typeof WORKFLOW_STATUSES)[number];
}

export function passes(workflow: WorkflowSummary, { tag, group, status }: WorkflowFilter): boolean {
  const isPublished = workflow.published_version !== null;
  const is = {
    published: isPublished,
    changed: isPublished && workflow.has_unpublished_changes,
    draft: !isPublished,
  };
  return (
    (!tag || workflow.tags.includes(tag)) &&
    (!group || workflow.groups.includes(group)) &&
    (!status || is[status])
  );
}

/** Each word of the text is in its name, slug, description or tags. */
export function isAbout({ name, slug, description, tags }: WorkflowSummary, text: string): boolean {
  const about = [name, slug, description, ...tags].join(" ").toLowerCase();
  return text
    .toLowerCase()
    .split(/\s+/)
    .every((word) => about.includes(word));
}

/** What comes before the name in the order, ascending: the latest first, and the never run last. */
export function rankBy(sort: string | undefined, workflow: WorkflowSummary): number {
  if (sort === "updated") return -Date.parse(workflow.updated_at);
  return sort === "last_run" && workflow.last_run ? -Date.parse(workflow.last_run.started_at) : 0;
}

/** Stable, so a list that comes by name stays so within a rank. */
export function sortedBy(sort: string | undefined, all: WorkflowSummary[]): WorkflowSummary[] {
  return all.toSorted((one, other) => rankBy(sort, one) - rankBy(sort, other));
}
