// Who may use what. A group is only a name, which members have and things are kept to.
import { z } from "zod";
import { plainText } from "./parse";

/** Of a group or a tag. Names are compared exactly, so spaces around one would only hide a mismatch. */
const nameSchema = plainText(100).trim().min(1);

/** Each run keeps a copy of its user's. */
const MOST_GROUPS = 200;
const MOST_TAGS = 20;

const distinct = (names: string[]): string[] => [...new Set(names)];

export const groupsSchema = z.array(nameSchema).max(MOST_GROUPS).overwrite(distinct);
export const tagsSchema = z.array(nameSchema).max(MOST_TAGS).overwrite(distinct);

const GROUP_PREFIX = "group:";

/** A task's assignee that stands for the members of a group. */
export function groupAssignee(group: string): string {
  return GROUP_PREFIX + group;
}

/** Null for an email or a role. */
export function groupInAssignee(assignee: string): string | null {
  const isGroup = assignee.toLowerCase().startsWith(GROUP_PREFIX);
  return isGroup ? assignee.slice(GROUP_PREFIX.length).trim() : null;
}

/** Whether something that is kept to `groups` is open to a user. With no groups it is open to all. */
export function isOpenTo(
  groups: readonly string[] | null | undefined,
  user: { groups?: readonly string[] } | null,
): boolean {
  return !groups?.length || groups.some((group) => user?.groups?.includes(group));
}

/** The groups that a run and all below it need no user in. */
export type Exemption = string[] | "all";

/** `isOpenTo`, for a workflow that a run would call. */
export function isOpenToRun(
  groups: readonly string[],
  { user, exemptFrom }: { user: { groups?: readonly string[] } | null; exemptFrom?: Exemption },
): boolean {
  return exemptFrom === "all" || isOpenTo(groups, user) || isOpenTo(groups, { groups: exemptFrom });
}
