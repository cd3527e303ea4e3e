// A document that is stored as ready still counts as indexing while its vectors are on their way.
import { openEmbedder } from "@/lib/ai/models/embedding/embedder";
import type { Warning } from "@/lib/core/errors";
import type { Collection, KnowledgeDocument, Prisma } from "@/lib/platform/db/generated/client";
import type { DocumentView } from "../views";

type Status = DocumentView["status"];

/** The model whose vectors the collection's documents wait for. Null if there is none, or it is failing. */
export async function awaitedModel({
  projectId,
  vectorsError,
}: Collection): Promise<string | null> {
  return vectorsError ? null : ((await openEmbedder(projectId))?.identity ?? null);
}

export function statusOf(
  { status, vectorModel }: Pick<KnowledgeDocument, "status" | "vectorModel">,
  model: string | null,
): Status {
  return status === "ready" && model && vectorModel !== model ? "indexing" : (status as Status);
}

/** `statusOf`, as a filter. */
export function withStatus(
  status: Status,
  model: string | null,
): Prisma.KnowledgeDocumentWhereInput {
  if (!model || status === "failed") return { status };
  if (status === "ready") return { status, vectorModel: model };
  return { OR: [{ status }, { status: "ready", vectorModel: { not: model } }] };
}

export function documentView(row: KnowledgeDocument, model: string | null): DocumentView {
  const { id, path, url, groups, sha256, size, pages } = row;
  return {
    id,
    collection_id: row.collectionId,
    path,
    url,
    groups,
    sha256,
    size,
    status: statusOf(row, model),
    error: row.status === "failed" ? (row.error as unknown as Warning) : null,
    warnings: row.warnings as unknown as Warning[],
    pages,
    passages: row.passageCount,
    updated_at: row.updatedAt.toISOString(),
  };
}
