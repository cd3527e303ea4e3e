import { z } from "zod";
import { listOpenWorkflows, type OpenWorkflow } from "@/lib/ai/capabilities/open-workflows";
import { cutText } from "@/lib/core/json";
import { messageFormOf } from "@/lib/core/workflow/message";
import type { Actor } from "@/lib/platform/access/actor";
import type { NamedUser } from "@/lib/platform/access/run-user";
import { prisma } from "@/lib/platform/db/client";
import { refuseParameter } from "./errors";

export const modelSchema = z.object({
  id: z.string(),
  object: z.literal("model"),
  created: z.int(),
  owned_by: z.string(),
  name: z.string(),
  description: z.string(),
});

type Model = z.infer<typeof modelSchema>;

function takesMessage({ snapshot: { graph } }: OpenWorkflow): boolean {
  return !!graph && messageFormOf(graph.inputSchema) !== null;
}

export async function listModels(actor: Actor, projectId: string): Promise<Model[]> {
  const workflows = (await listOpenWorkflows(actor, projectId, "api")).filter(takesMessage);
  const rows = await prisma().workflow.findMany({
    where: { projectId },
    select: { id: true, createdAt: true },
  });
  const created = new Map(rows.map(({ id, createdAt }) => [id, createdAt.getTime()]));
  return workflows.map(({ id, slug, snapshot: { name, description } }) => ({
    id: slug,
    object: "model",
    created: Math.floor((created.get(id) ?? 0) / 1000),
    owned_by: "switchboard",
    name,
    description,
  }));
}

export async function getModel(actor: Actor, projectId: string, slug: string): Promise<Model> {
  const models = await listModels(actor, projectId);
  return (
    models.find(({ id }) => id === slug) ??
    refuseModel(
      slug,
      models.map(({ id }) => id),
    )
  );
}

export async function findModelWorkflow(
  actor: Actor,
  projectId: string,
  slug: string,
  named: NamedUser,
): Promise<OpenWorkflow> {
  const open = await listOpenWorkflows(actor, projectId, "api", named);
  const found = open.find((workflow) => workflow.slug === slug && takesMessage(workflow));
  return (
    found ??
    refuseModel(
      slug,
      open.filter(takesMessage).map((workflow) => workflow.slug),
    )
  );
}

function refuseModel(slug: string, known: string[]): never {
  const choice =
    known.length > 0 ? `Use one of: ${cutText(known.join(", "), 1000)}.` : "This project has none.";
  const message = `There is no model "${cutText(slug, 100)}". A model is the slug of a published workflow that takes a message and is open to the API. ${choice}`;
  refuseParameter("model", "model_not_found", message, 404);
}
