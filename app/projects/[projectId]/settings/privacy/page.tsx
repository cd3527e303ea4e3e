import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { PeopleSection } from "@/components/privacy/people-section";
import { RetentionSection } from "@/components/privacy/retention-section";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { listRetentions } from "@/lib/features/privacy/retention";
import { settings } from "@/lib/platform/settings/settings";
import { listMembers } from "@/lib/projects/members";

export const metadata: Metadata = { title: "Privacy" };

export default async function PrivacyPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  const workflows = await orNotFound(listRetentions(actor, projectId));
  const members = await listMembers(actor, projectId);
  return (
    <Page>
      <PageHeader
        title="Privacy"
        description="Export or erase what this project holds of one person, and choose how long runs are kept."
      />
      <PeopleSection
        projectId={projectId}
        members={members.map(({ user_id: id, name, email }) => ({ id, name, email }))}
      />
      <RetentionSection workflows={workflows} instanceDays={settings().retentionDays} />
    </Page>
  );
}
