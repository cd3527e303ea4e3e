import { auditQuerySchema } from "@/lib/platform/access/audit-log";
import { newInvitationSchema } from "@/lib/platform/access/invitations";
import { newKeySchema } from "@/lib/platform/access/keys";
import {
  auditEntryViewSchema,
  invitationViewSchema,
  keyViewSchema,
  memberViewSchema,
  newInvitationViewSchema,
  newKeyViewSchema,
} from "@/lib/platform/access/team-views";
import { memberChangeSchema } from "@/lib/projects/members";
import { pageQuerySchema } from "../paging";
import { listOf } from "./lists";
import type { Operation } from "./operation";

const member = memberViewSchema.meta({ id: "Member" });

export const teamOperations: Operation[] = [
  {
    method: "GET",
    path: "/api/v1/projects/{id}/members",
    id: "listMembers",
    summary: "List everybody who can open a project",
    access: "builder",
    query: pageQuerySchema,
    reply: listOf(member),
  },
  {
    method: "PATCH",
    path: "/api/v1/projects/{id}/members/{user_id}",
    id: "updateMember",
    summary: "Change a member's role or attributes",
    access: "admin",
    body: memberChangeSchema,
    reply: member,
  },
  {
    method: "DELETE",
    path: "/api/v1/projects/{id}/members/{user_id}",
    id: "removeMember",
    summary: "Remove a member from a project",
    description: "Their account and their runs stay.",
    access: "admin",
    status: 204,
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/invitations",
    id: "listInvitations",
    summary: "List the invitations that can still be used",
    access: "admin",
    query: pageQuerySchema,
    reply: listOf(invitationViewSchema.meta({ id: "Invitation" })),
  },
  {
    method: "POST",
    path: "/api/v1/projects/{id}/invitations",
    id: "createInvitation",
    summary: "Make a link by which one person can join",
    description: "It works once, within seven days. No email is sent.",
    access: "admin",
    body: newInvitationSchema,
    status: 201,
    reply: newInvitationViewSchema.meta({ id: "NewInvitation" }),
  },
  {
    method: "DELETE",
    path: "/api/v1/invitations/{id}",
    id: "revokeInvitation",
    summary: "Withdraw an invitation",
    access: "admin",
    status: 204,
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/keys",
    id: "listKeys",
    summary: "List a project's keys, without their secrets",
    access: "admin",
    query: pageQuerySchema,
    reply: listOf(keyViewSchema.meta({ id: "Key" })),
  },
  {
    method: "POST",
    path: "/api/v1/projects/{id}/keys",
    id: "createKey",
    summary: "Make a key for one project and role",
    description: "A key without `act_as_user` cannot make one that has it.",
    access: "admin",
    body: newKeySchema,
    status: 201,
    reply: newKeyViewSchema.meta({ id: "NewKey" }),
  },
  {
    method: "DELETE",
    path: "/api/v1/keys/{id}",
    id: "revokeKey",
    summary: "Revoke a key, at once",
    description: "The runs that it started go on.",
    access: "admin",
    status: 204,
  },
  {
    method: "GET",
    path: "/api/v1/projects/{id}/audit-log",
    id: "listAuditLog",
    summary: "List who changed what, newest first",
    access: "admin",
    query: auditQuerySchema,
    reply: listOf(auditEntryViewSchema.meta({ id: "AuditEntry" })),
  },
];
