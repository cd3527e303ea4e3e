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

const MINUTE = 60_000;

export function dueInWords(due: number, now: number): string {
  const minutes = Math.round((due - now) / MINUTE);
  if (minutes < 1) return "Due now";
  if (minutes < 60) return `Due in ${minutes} min`;
  const hours = Math.round(minutes / 60);
  return hours < 48 ? `Due in ${hours} h` : `Due in ${Math.round(hours / 24)} days`;
}
