import type { TaskView } from "./task-views";

export function originOf({ workflow_name, requested_by }: TaskView): string {
  return requested_by ? `${workflow_name}, run by ${requested_by}` : workflow_name;
}

/** What became of a task that is no longer open. */
export function outcomeOf({ status, by_name }: TaskView): string {
  if (status === "timed_out") return "Timed out with no answer";
  if (status === "cancelled") return "Withdrawn, because its run ended";
  return `${status === "approved" ? "Approved" : "Rejected"} by ${by_name}`;
}
