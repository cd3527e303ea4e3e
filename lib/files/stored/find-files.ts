import type { FileValue } from "@/lib/core/file";
import { isPossibleId } from "@/lib/platform/access/authorize";
import { prisma } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";

/** Leaves out a document's text, which may be many megabytes. */
export const FILE_COLUMNS = { id: true, name: true, mediaType: true, size: true } as const;

export function toFileValue(
  row: Prisma.FileGetPayload<{ select: typeof FILE_COLUMNS }>,
): FileValue {
  return { id: row.id, name: row.name, media_type: row.mediaType, size: row.size };
}

/** Those of the ids that name a file within `scope`, in no order. No ids cost no query. */
export async function findFiles(ids: string[], scope: Prisma.FileWhereInput): Promise<FileValue[]> {
  const wanted = [...new Set(ids)].filter(isPossibleId);
  if (wanted.length === 0) return [];
  const where = { ...scope, id: { in: wanted } };
  return (await prisma().file.findMany({ where, select: FILE_COLUMNS })).map(toFileValue);
}
