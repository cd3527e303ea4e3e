import type { Metadata } from "next";
import type { ReactNode } from "react";
import { orNotFound, requireActor } from "@/app/session";
import { VariableList } from "@/components/settings/variable-list";
import { listVariables } from "@/lib/projects/variables";
import { createVariableAction, deleteVariableAction, setVariableAction } from "./actions";

export const metadata: Metadata = { title: "Variables" };

interface VariablesPageProps {
  params: Promise<{ projectId: string }>;
}

export default async function VariablesPage({ params }: VariablesPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  return (
    <VariableList
      projectId={projectId}
      variables={await orNotFound(listVariables(actor, projectId))}
      actions={{
        create: createVariableAction,
        set: setVariableAction,
        remove: deleteVariableAction,
      }}
    />
  );
}
