import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { FailureSettings } from "@/components/settings/failure-settings";
import { listCandidates } from "@/lib/ai/capabilities/candidates";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { getProject } from "@/lib/projects/projects";

export const metadata: Metadata = { title: "Failures" };

export default async function FailuresPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  await orNotFound(authorizeProject(actor, projectId, "admin"));
  const workflows = (await listCandidates(actor, projectId)).map((it) => ({
    value: it.workflow_id,
    label: it.published ? it.workflow_name : `${it.workflow_name} (not published)`,
    disabled: !it.published,
  }));
  return <FailureSettings project={await getProject(actor, projectId)} workflows={workflows} />;
}
