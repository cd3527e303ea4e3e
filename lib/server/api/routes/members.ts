import { pageSchemaOf } from "@/lib/core/view-schemas";
import { auditQuerySchema, listAuditLog } from "@/lib/platform/access/audit-log";
import {
  createInvitation,
  listInvitations,
  newInvitationSchema,
  revokeInvitation,
} from "@/lib/platform/access/invitations";
import { createKey, listKeys, newKeySchema, revokeKey } from "@/lib/platform/access/keys";
import {
  auditEntryViewSchema,
  invitationViewSchema,
  keyViewSchema,
  memberViewSchema,
  newInvitationViewSchema,
  newKeyViewSchema,
} from "@/lib/platform/access/member-views";
import {
  listMembers,
  memberChangeSchema,
  keyDecisionSchema,
  removeMember,
  updateMember,
} from "@/lib/projects/members";
import { getSignOnRules, setSignOnRules } from "@/lib/projects/sign-on";
import { signOnChangeSchema, signOnViewSchema } from "@/lib/projects/sign-on-schema";
import { oldestFirst } from "../paging";
import { listRoute, route, type Route } from "../route";

export const memberRoutes: Route[] = [
  listRoute("GET /projects/{id}/members", {
    id: "listMembers",
    summary: "List everybody who can open a project",
    access: "builder",
    item: memberViewSchema,
    order: ({ name, user_id }) => [name, user_id],
    handle: ({ actor, id }) => listMembers(actor, id),
  }),
  route("PATCH /projects/{id}/members/{user_id}", {
    id: "updateMember",
    summary: "Change a member's role, groups or attributes",
    access: "admin",
    body: memberChangeSchema,
    reply: memberViewSchema,
    handle: ({ actor, id, user_id, body }) => updateMember(actor, id, user_id, body),
  }),
  route("DELETE /projects/{id}/members/{user_id}", {
    id: "removeMember",
    summary: "Remove a member from a project",
    description:
      "Their account and their runs stay. Their invitations are withdrawn, and each of their keys needs a decision.",
    access: "admin",
    query: keyDecisionSchema,
    handle: ({ actor, id, user_id, query }) => removeMember(actor, id, user_id, query),
  }),
  listRoute("GET /projects/{id}/invitations", {
    id: "listInvitations",
    summary: "List the invitations that can still be used",
    access: "admin",
    item: invitationViewSchema,
    order: oldestFirst,
    handle: ({ actor, id }) => listInvitations(actor, id),
  }),
  route("POST /projects/{id}/invitations", {
    id: "createInvitation",
    summary: "Make a link by which one person can join",
    description: "It works once, within seven days. No email is sent.",
    access: "admin",
    body: newInvitationSchema,
    status: 201,
    reply: newInvitationViewSchema,
    handle: ({ actor, id, body }) => createInvitation(actor, id, body),
  }),
  route("DELETE /invitations/{id}", {
    id: "revokeInvitation",
    summary: "Withdraw an invitation",
    access: "admin",
    handle: ({ actor, id }) => revokeInvitation(actor, id),
  }),
  route("GET /projects/{id}/sign-on", {
    id: "getSignOnRules",
    summary: "Read who may open a project by single sign-on",
    access: "admin",
    reply: signOnViewSchema,
    handle: ({ actor, id }) => getSignOnRules(actor, id),
  }),
  route("PUT /projects/{id}/sign-on", {
    id: "setSignOnRules",
    summary: "Replace a project's rules for single sign-on",
    description:
      "If somebody would lose access or the admin role, it is a 409 `access_would_end`, unless `force` is true.",
    access: "admin",
    body: signOnChangeSchema,
    reply: signOnViewSchema,
    handle: ({ actor, id, body }) => setSignOnRules(actor, id, body),
  }),
  listRoute("GET /projects/{id}/keys", {
    id: "listKeys",
    summary: "List a project's keys, without their secrets",
    access: "admin",
    item: keyViewSchema,
    order: oldestFirst,
    handle: ({ actor, id }) => listKeys(actor, id),
  }),
  route("POST /projects/{id}/keys", {
    id: "createKey",
    summary: "Make a key for one project and role",
    description: "A key without `act_as_user` cannot make one that has it.",
    access: "admin",
    body: newKeySchema,
    status: 201,
    reply: newKeyViewSchema,
    handle: ({ actor, id, body }) => createKey(actor, id, body),
  }),
  route("DELETE /keys/{id}", {
    id: "revokeKey",
    summary: "Revoke a key, at once",
    description: "The runs that it started go on.",
    access: "admin",
    handle: ({ actor, id }) => revokeKey(actor, id),
  }),
  route("GET /projects/{id}/audit-log", {
    id: "listAuditLog",
    summary: "List who changed what, newest first",
    access: "admin",
    query: auditQuerySchema,
    reply: pageSchemaOf(auditEntryViewSchema),
    handle: ({ actor, id, query }) => listAuditLog(actor, id, query),
  }),
];
