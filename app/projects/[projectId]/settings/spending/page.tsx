import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { CapList } from "@/components/spending/cap-list";
import { listKeys } from "@/lib/platform/access/keys";
import { listMembers } from "@/lib/projects/members";
import { getSpending } from "@/lib/projects/spending/caps";

export const metadata: Metadata = { title: "Spending" };

export default async function SpendingPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  const spending = await orNotFound(getSpending(actor, projectId));
  const member = (await listMembers(actor, projectId)).map(({ user_id, name, email }) => ({
    value: user_id,
    label: `${name} (${email})`,
  }));
  const key = (await listKeys(actor, projectId)).map(({ id, name }) => ({
    value: id,
    label: name,
  }));
  return <CapList projectId={projectId} spending={spending} subjects={{ member, key }} />;
}
