import { collectionsOf, namedCollection } from "@/lib/ai/knowledge/finding/collection-states";
import { placeSchema, putDocument, whenRead } from "@/lib/ai/knowledge/store/put-document";
import { documentView } from "@/lib/ai/knowledge/store/status";
import { RequestError, StepError } from "@/lib/core/errors";
import type { Json, JsonObject } from "@/lib/core/json";
import type { NodeContext, NodeExecutor } from "@/lib/core/node-context";
import { parseRequest } from "@/lib/core/parse";
import { filesOfRun } from "@/lib/files/stored/run-files";
import { fileBytes } from "@/lib/files/stored/store";
import { throughOutage } from "@/lib/platform/db/outage";
import type { KnowledgeAddConfig } from "./definition";

/** For the document to be read. After that the step succeeds, and says that it is still indexing. */
const LONGEST_WAIT_MS = 60_000;

type Addition = {
  collection: string;
  source: Json;
  text: string | null;
  path: string | null;
  url: string | null;
  groups: string[] | null;
};

export const executor: NodeExecutor<KnowledgeAddConfig> = {
  run: (config, context) => {
    const { scope } = context;
    const filled = (template?: string | null): string | null =>
      template ? scope.text(template) : null;
    const addition: Addition = {
      collection: config.collection,
      source: config.source ? scope.read(config.source) : null,
      text: filled(config.text),
      path: filled(config.path),
      url: filled(config.url),
      groups: config.groups?.map((group) => scope.text(group)) ?? null,
    };
    context.record.input(addition);
    const call = {
      name: "add-document",
      fingerprint: ["knowledge", addition],
      writes: true,
      action: "add a document to a collection",
    };
    return context.call(call, () =>
      throughOutage(() => add(addition, context)).catch((error: unknown) => {
        throw error instanceof RequestError ? new StepError(error.code, error.message) : error;
      }),
    );
  },
};

async function add(addition: Addition, { run, signal }: NodeContext): Promise<JsonObject> {
  const { id } = namedCollection(await collectionsOf(run.projectId), addition.collection);
  const [file] = addition.text === null ? await filesOfRun(run, [addition.source]) : [];
  const place = parseRequest(placeSchema, {
    path: addition.path ?? file?.name,
    url: addition.url || undefined,
    groups: addition.groups ?? undefined,
  });
  const bytes = file ? await fileBytes(file.id) : Buffer.from(addition.text ?? "");
  const { document, change } = await putDocument(id, {
    ...place,
    declaredType: file?.media_type ?? "text/plain",
    bytes: bytes as Uint8Array<ArrayBuffer>,
  });
  const patience = AbortSignal.any([signal, AbortSignal.timeout(LONGEST_WAIT_MS)]);
  const { path, status, error } = documentView(await whenRead(document, patience), null);
  if (error) throw new StepError(error.code, `${path}: ${error.message}`);
  return { document_id: document.id, path, change, status };
}
