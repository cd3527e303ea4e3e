import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { z } from "zod";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { Editor } from "@/components/editor/editor";
import { listConnections } from "@/lib/ai/models/connections";
import { definitions } from "@/lib/nodes/definitions";
import { settings } from "@/lib/platform/settings/settings";
import { describeEnvironmentModel } from "@/lib/projects/stored-connection";
import type { WorkflowView } from "@/lib/projects/views";
import { getWorkflow } from "@/lib/projects/workflows";

type EditorPageProps = ProjectPageProps<"workflowId">;

const CONFIG_DEFAULTS = Object.fromEntries(
  Object.entries(definitions).map(([type, { config }]) => {
    // Key by key, as a config with a required key has no defaults as a whole.
    const keys = config instanceof z.ZodObject ? Object.entries<z.ZodType>(config.shape) : [];
    const found = keys.map(([key, schema]) => [key, schema.safeParse(undefined).data]);
    return [type, Object.fromEntries(found.filter(([, value]) => value !== undefined))];
  }),
);

const readWorkflow = cache(async (projectId: string, key: string): Promise<WorkflowView> => {
  const workflow = await orNotFound(getWorkflow(await requireActor(), key));
  return workflow.project_id === projectId ? workflow : notFound();
});

export async function generateMetadata({ params }: EditorPageProps): Promise<Metadata> {
  const { projectId, workflowId } = await params;
  return { title: (await readWorkflow(projectId, workflowId)).name };
}

export default async function EditorPage({ params }: EditorPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId, workflowId } = await params;
  const { draft, ...workflow } = await readWorkflow(projectId, workflowId);
  return (
    <Editor
      key={workflow.id}
      userId={actor.id}
      workflow={workflow}
      draftText={JSON.stringify(draft)}
      fileBytes={settings().limits.fileBytes}
      limits={settings().limits}
      configDefaults={CONFIG_DEFAULTS}
      connections={await listConnections(actor, projectId)}
      environmentModel={describeEnvironmentModel()}
    />
  );
}
