// What the API and the pages are told of a team. The browser imports only the types.
import { z } from "zod";

/** From the least. */
export const ROLES = ["member", "builder", "admin"] as const;

export const roleSchema = z.enum(ROLES);

const time = z.iso.datetime();
const values = z.record(z.string(), z.unknown());

export const memberViewSchema = z
  .object({
    user_id: z.string(),
    name: z.string(),
    email: z.string(),
    role: roleSchema,
    instance_admin: z.boolean().describe("An admin of every project, who cannot be removed."),
    by_rules: z.boolean().describe("Let in by single sign-on, for as long as a rule matches."),
    attributes: values.nullable().describe("Null unless an admin is asking."),
    groups: z.array(z.string()),
  })
  .meta({ id: "Member" });
export type MemberView = z.infer<typeof memberViewSchema>;

export const keyViewSchema = z
  .object({
    id: z.string(),
    project_id: z.string(),
    name: z.string(),
    role: roleSchema,
    act_as_user: z.boolean(),
    workflows: z.array(z.string()).nullable().describe("The ids of those that it is kept to."),
    expires_at: time.nullable(),
    hint: z.string().describe("Its last four characters."),
    created_by: z.string().describe("A name."),
    created_at: time,
    last_used_at: time.nullable().describe("Up to a minute behind."),
  })
  .meta({ id: "Key" });
export type KeyView = z.infer<typeof keyViewSchema>;

export const newKeyViewSchema = keyViewSchema
  .extend({
    key: z.string().describe("Shown this once."),
  })
  .meta({ id: "NewKey" });
export type NewKeyView = z.infer<typeof newKeyViewSchema>;

export const invitationViewSchema = z
  .object({
    id: z.string(),
    project_id: z.string(),
    role: roleSchema,
    email: z.string().nullable().describe("If given, the only account that may use it."),
    attributes: values,
    groups: z.array(z.string()),
    created_by: z.string().describe("A name."),
    created_at: time,
    expires_at: time,
  })
  .meta({ id: "Invitation" });
export type InvitationView = z.infer<typeof invitationViewSchema>;

export const newInvitationViewSchema = invitationViewSchema
  .extend({
    url: z.string().describe("Shown this once."),
    mail: z
      .object({ sent: z.boolean(), error: z.string().nullable() })
      .nullable()
      .describe("Null if it has no `email`, or the instance sends no mail."),
  })
  .meta({ id: "NewInvitation" });
export type NewInvitationView = z.infer<typeof newInvitationViewSchema>;

/** What the holder of an invitation's link may know. */
export interface InvitationOffer {
  project_id: string;
  project_name: string;
  role: z.infer<typeof roleSchema>;
  email: string | null;
  invited_by: string;
  expires_at: string;
}

export const auditEntryViewSchema = z
  .object({
    id: z.string(),
    action: z.string().describe("A thing and what happened to it, such as `key.revoked`."),
    actor: z.object({
      kind: z.enum(["user", "key", "instance"]),
      id: z.string().nullable(),
      name: z.string(),
    }),
    subject: z.object({ id: z.string(), name: z.string() }),
    details: values,
    created_at: time,
  })
  .meta({ id: "AuditEntry" });
export type AuditEntryView = z.infer<typeof auditEntryViewSchema>;
