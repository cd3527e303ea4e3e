import { TERMS_VERSION } from "@/lib/ai/search/terms";
import type { Warning } from "@/lib/core/errors";
import type { Transaction } from "@/lib/platform/db/client";
import type { KnowledgeDocument } from "@/lib/platform/db/generated/client";
import type { CutDocument } from "../cutting/cut-document";
import { MOST_PASSAGES, PROJECT_FULL } from "../limits";
import { passagesInProject, removePassages, type LockedCollection } from "../store/change";
import { QUEUED } from "../store/put-document";

/** Few enough that encoding them holds up no request. */
const ROWS_AT_ONCE = 200;

/** Puts what was read in place of the document's passages. A failure leaves it with none. */
export async function storePassages(
  transaction: Transaction,
  { id: collectionId, projectId, revision }: LockedCollection,
  document: KnowledgeDocument,
  read: CutDocument | Warning,
): Promise<void> {
  await removePassages(transaction, document);
  const room = MOST_PASSAGES - (await passagesInProject(transaction, projectId));
  const outcome = "passages" in read && read.passages.length > room ? PROJECT_FULL : read;
  const { passages = [], pages = null, warnings = [] } = "code" in outcome ? {} : outcome;
  for (let start = 0; start < passages.length; start += ROWS_AT_ONCE) {
    const data = passages.slice(start, start + ROWS_AT_ONCE).map((passage, at) => ({
      ...passage,
      terms: passage.terms as Uint8Array<ArrayBuffer>,
      documentId: document.id,
      position: start + at,
      edition: revision,
    }));
    await transaction.passage.createMany({ data });
  }
  await transaction.knowledgeDocument.updateMany({
    where: { id: document.id },
    data: {
      ...QUEUED,
      ...("code" in outcome ? { status: "failed", error: { ...outcome } } : { status: "ready" }),
      warnings: warnings.map((warning) => ({ ...warning })),
      pages,
      passageCount: passages.length,
      revision,
      edition: revision,
      termsVersion: TERMS_VERSION,
      vectorModel: "",
    },
  });
  const data = { passageCount: { increment: passages.length } };
  await transaction.collection.updateMany({ where: { id: collectionId }, data });
}
