"use client";

import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { settle } from "@/components/api";
import { once } from "@/components/idempotency";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { toast } from "@/components/ui/toast";
import type { Role } from "@/lib/platform/access/actor";
import type {
  InvitationView,
  MemberView,
  NewInvitationView,
} from "@/lib/platform/access/member-views";
import type { KeyDecision } from "@/lib/projects/members";
import {
  createInvitationAction,
  removeMemberAction,
  updateMemberAction,
} from "@/lib/server/actions/members";
import { InvitationLink } from "./invitation-link";
import { InvitationList } from "./invitation-list";
import { KeyDecisionDialog, type UndecidedKeys } from "./key-decision";
import { MemberRow } from "./member-row";
import { MembershipForm } from "./membership-form";
import { ROLES } from "./roles";

interface MemberListProps {
  projectId: string;
  ownId: string;
  members: MemberView[];
  invitations: InvitationView[];
}

type Task =
  | { kind: "invite"; made?: NewInvitationView }
  | { kind: "attributes" | "remove"; member: MemberView }
  | { kind: "step-down"; member: MemberView; role: Role };

export function MemberList(props: MemberListProps): ReactNode {
  const { projectId, ownId, members, invitations } = props;
  const [task, setTask] = useState<Task | null>(null);
  const close = (): void => setTask(null);
  const [undecided, setUndecided] = useState<UndecidedKeys | null>(null);

  /** Null removes the member. If they made keys, it asks about those and tries again. */
  async function setRole(
    member: MemberView,
    role: Role | null,
    decision: KeyDecision = {},
  ): Promise<void> {
    const { user_id: id, name } = member;
    const result = await settle<unknown>(
      role
        ? updateMemberAction(projectId, id, { role, ...decision })
        : removeMemberAction(projectId, id, decision),
    );
    if (result.ok) {
      toast.success(role ? `${name} is now ${ROLES[role].noun}.` : `Removed ${name}.`);
    } else if (result.error.code === "keys_undecided" && !("keep_keys" in decision)) {
      const keys = result.error.problems ?? [];
      setUndecided({ memberName: name, keys, onDecide: (made) => setRole(member, role, made) });
    } else {
      toast.error(result.error.message);
    }
  }

  async function pickRole(member: MemberView, role: Role): Promise<void> {
    if (member.user_id === ownId) setTask({ kind: "step-down", member, role });
    else await setRole(member, role);
  }

  return (
    <Page>
      <PageHeader
        title="Members"
        description="Who can open this project, and what each may do. People join by an invitation link, or by single sign-on."
        actions={
          <Button variant="primary" onClick={() => setTask({ kind: "invite" })}>
            <UserPlus />
            Invite
          </Button>
        }
      />
      <ul aria-label="Members" className="divide-y card">
        {members.map((member) => (
          <MemberRow
            key={member.user_id}
            member={member}
            isSelf={member.user_id === ownId}
            onRole={(role) => pickRole(member, role)}
            onAttributes={() => setTask({ kind: "attributes", member })}
            onRemove={() => setTask({ kind: "remove", member })}
          />
        ))}
      </ul>
      <InvitationList invitations={invitations} />
      {task?.kind === "invite" && (
        <Dialog
          open
          onOpenChange={close}
          size="md"
          title={task.made ? "The invitation is ready" : "Invite somebody"}
          description="Switchboard sends no email: you pass the link on yourself."
        >
          {task.made ? (
            <InvitationLink invitation={task.made} />
          ) : (
            <MembershipForm
              member={null}
              knownGroups={members.flatMap((it) => it.groups)}
              save={(body) => once("invitation", createInvitationAction)(projectId, body)}
              onSaved={(made) => setTask({ kind: "invite", made })}
            />
          )}
        </Dialog>
      )}
      {task?.kind === "attributes" && (
        <Dialog open onOpenChange={close} size="md" title={task.member.name}>
          <MembershipForm
            member={task.member}
            knownGroups={members.flatMap((it) => it.groups)}
            save={(body) => updateMemberAction(projectId, task.member.user_id, body)}
            onSaved={({ name }) => {
              close();
              toast.success(`Saved the groups and attributes of ${name}.`);
            }}
          />
        </Dialog>
      )}
      {task?.kind === "remove" && (
        <Confirm
          open
          onOpenChange={close}
          title={`Remove ${task.member.name}?`}
          description={`They lose access to this project at once, and the invitations that they made are withdrawn. Their account and their runs are kept.${task.member.by_rules ? " If a rule of single sign-on still matches them, their next sign-in lets them back in." : ""}`}
          confirmLabel="Remove member"
          onConfirm={() => setRole(task.member, null)}
        />
      )}
      {task?.kind === "step-down" && (
        <Confirm
          open
          onOpenChange={close}
          title={`Become ${ROLES[task.role].noun}?`}
          description="This page closes to you, and only another admin can make you an admin again."
          confirmLabel="Change my role"
          onConfirm={() => setRole(task.member, task.role)}
        />
      )}
      {undecided && <KeyDecisionDialog {...undecided} onClose={() => setUndecided(null)} />}
    </Page>
  );
}
