import { groupInAssignee } from "@/lib/core/groups";
import { own } from "@/lib/core/json";
import type { TaskView } from "@/lib/core/task-views";

const ROLE_NAMES: Record<string, string> = {
  admin: "the admins",
  builder: "the builders",
  member: "any member",
};

export function assigneeName({ assignee }: Pick<TaskView, "assignee">): string {
  const group = groupInAssignee(assignee);
  return group ? `the group ${group}` : (own(ROLE_NAMES, assignee) ?? assignee);
}

export function originOf({ workflow_name, requested_by }: TaskView): string {
  return requested_by ? `${workflow_name}, run by ${requested_by}` : workflow_name;
}

/** What became of a task that is no longer open. */
export function outcomeOf({ status, by_name }: TaskView): string {
  if (status === "timed_out") return "Timed out with no answer";
  if (status === "cancelled") return "Withdrawn, because its run ended";
  return `${status === "approved" ? "Approved" : "Rejected"} by ${by_name}`;
}

const MINUTE = 60_000;

export function dueInWords(due: number, now: number): string {
  const minutes = Math.round((due - now) / MINUTE);
  if (minutes < 1) return "Due now";
  if (minutes < 60) return `Due in ${minutes} min`;
  const hours = Math.round(minutes / 60);
  return hours < 48 ? `Due in ${hours} h` : `Due in ${Math.round(hours / 24)} days`;
}
