import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { VariableList } from "@/components/settings/variable-list";
import { listVariables } from "@/lib/projects/variables";

export const metadata: Metadata = { title: "Variables" };

export default async function VariablesPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  return (
    <VariableList
      projectId={projectId}
      variables={await orNotFound(listVariables(actor, projectId))}
    />
  );
}
