import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { MemberList } from "@/components/members/member-list";
import { listInvitations } from "@/lib/platform/access/invitations";
import { listMembers } from "@/lib/projects/members";

export const metadata: Metadata = { title: "Members" };

export default async function MembersPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  const [members, invitations] = await orNotFound(
    Promise.all([listMembers(actor, projectId), listInvitations(actor, projectId)]),
  );
  return (
    <MemberList
      projectId={projectId}
      ownId={actor.id}
      members={members}
      invitations={invitations}
    />
  );
}
