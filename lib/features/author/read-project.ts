import { abridged } from "@/lib/core/json";
import { prisma } from "@/lib/platform/db/client";

const MOST_WORKFLOWS = 50;
const LONGEST_DESCRIPTION = 300;

/** Names, and never a value. For callers that have authorised a builder. */
export async function readProject(projectId: string, search = ""): Promise<object> {
  const inProject = { where: { projectId }, orderBy: { name: "asc" } } as const;
  const holds = { contains: search, mode: "insensitive" } as const;
  const where = { projectId, OR: [{ name: holds }, { slug: holds }, { description: holds }] };
  const [workflows, found, credentials, connections, collections, variables] = await Promise.all([
    prisma().workflow.findMany({
      where,
      select: { slug: true, name: true, description: true, publishedVersion: true },
      orderBy: { name: "asc" },
      take: MOST_WORKFLOWS,
    }),
    prisma().workflow.count({ where }),
    prisma().credential.findMany({ ...inProject, select: { name: true, type: true } }),
    prisma().connection.findMany({
      ...inProject,
      where: { projectId, kind: "chat" },
      select: { name: true },
    }),
    prisma().collection.findMany({ ...inProject, select: { name: true, description: true } }),
    prisma().variable.findMany({ ...inProject, select: { name: true } }),
  ]);
  return {
    workflows: workflows.map(({ slug, name, description, publishedVersion }) => ({
      slug,
      name,
      description: abridged(description, LONGEST_DESCRIPTION),
      published: publishedVersion !== null,
    })),
    workflows_left_out: found - workflows.length || undefined,
    credentials,
    connections: connections.map(({ name }) => name),
    collections,
    variables: variables.map(({ name }) => name),
  };
}
