import { countOf, formatCost } from "@/components/ui/format-number";
import { own } from "@/lib/core/json";
import type { AuditEntryView } from "@/lib/platform/access/member-views";
import { ROLES } from "./roles";

type Details = AuditEntryView["details"];

/** What follows the actor's name. The subject's name stands between the two halves, if there are two. */
type Predicate = [whole: string] | [before: string, after: string];

const THINGS: Record<string, string> = { connection: "model connection", slack: "Slack app" };

const PREDICATES: Record<string, (entry: AuditEntryView) => Predicate> = {
  "workflow.published": ({ details }) => [
    `published ${versionOf(details)}`,
    details.failed_tests ? " although tests failed" : "",
  ],
  "workflow.rolled_back": ({ details }) => [
    "rolled",
    ` back to version ${String(details.version)}`,
  ],
  "workflow.retention_set": ({ details: { days } }) => [
    "set the retention of",
    typeof days === "number" ? ` to ${countOf(days, "day")}` : " to the usual time",
  ],
  "task.reassigned": () => ["reassigned a task of", ""],
  "run.deleted": () => ["deleted a run of", ""],
  "person.erased": () => ["erased the data of", ""],
  "person.exported": () => ["exported the data of", ""],
  "project.renamed": ({ details }) => [
    `renamed the project from ${String(details.previous_name)} to`,
    "",
  ],
  "project.resumed": () => ["resumed the triggers and runs that a restore had held"],
  "project.lost_last_admin": () => [
    "took the admin role from",
    ", which leaves the instance admin as the project's only admin",
  ],
  "sign_on.updated": () => ["changed the rules of", ""],
  "embed.set": ({ details }) => [
    "let other sites embed",
    details.anonymous ? ", with anonymous use" : "",
  ],
  "embed.secret_replaced": () => ["replaced the secret of the embedded chat", ""],
  "embed.removed": () => ["switched off the embedded chat", ""],
  "spending_cap.set": ({ details }) => [
    `set a monthly cap of ${formatCost(Number(details.amount))} for`,
    "",
  ],
  "spending_cap.removed": () => ["removed the monthly cap for", ""],
  "member.joined": ({ details }) => [`joined as ${roleOf(details.role)}`],
  "member.left": () => ["left the project"],
  "member.removed": () => ["removed", " from the project"],
  "member.updated": ({ details: { role, previous_role: previous, groups } }) =>
    role
      ? ["changed", ` from ${roleOf(previous)} to ${roleOf(role)}`]
      : [`changed the ${groups ? "groups" : "attributes"} of`, ""],
  "invitation.created": (entry) =>
    isAddressed(entry)
      ? ["invited", ` as ${roleOf(entry.details.role)}`]
      : [`made an invitation link for ${roleOf(entry.details.role)}`],
  "invitation.revoked": (entry) =>
    isAddressed(entry)
      ? ["withdrew the invitation of", ""]
      : [`withdrew an invitation link for ${roleOf(entry.details.role)}`],
  "key.created": ({ details: { role, act_as_user: acts } }) => [
    "created the key",
    `, with the rights of ${roleOf(role)}${acts ? " and the right to act as a user" : ""}`,
  ],
};

export function predicateOf(entry: AuditEntryView): Predicate {
  const known = own(PREDICATES, entry.action);
  if (known) return known(entry);
  const [thing = "", verb = ""] = entry.action.replaceAll("_", " ").split(".");
  return [`${verb} the ${own(THINGS, thing) ?? thing}`, ""];
}

/** The particulars that the sentence leaves out. */
export function noteOf({ details }: AuditEntryView): string {
  const { note, email, invited_by: inviter } = details;
  const { model, origin, origins, attributes, changed } = details;
  const parts = [
    typeof note === "string" && note,
    typeof email === "string" && email,
    typeof inviter === "string" && `Invited by ${inviter}`,
    typeof model === "string" && model,
    typeof origin === "string" && origin,
    listed("Sent only to", origins),
    listed("Sites", details.sites),
    listed("Groups", details.groups),
    listed("Groups before", details.previous_groups),
    listed("Attributes", attributes),
    listed("Changed", changed),
  ];
  return parts.filter(Boolean).join(" · ");
}

function listed(label: string, names: unknown): string {
  return Array.isArray(names) && names.length > 0 ? `${label}: ${names.join(", ")}` : "";
}

function versionOf({ version }: Details): string {
  return `version ${String(version)} of`;
}

function roleOf(value: unknown): string {
  return ROLES[value === "admin" || value === "builder" ? value : "member"].noun;
}

function isAddressed({ subject }: AuditEntryView): boolean {
  return subject.name.includes("@");
}
