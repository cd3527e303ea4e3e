import anyAscii from "any-ascii";
import { objectOf, textOf, type JsonObject } from "@/lib/core/json";
import { freeSlug, slugBase } from "@/lib/core/workflow/slug";
import { importFiles } from "@/lib/features/transfer/import";
import { portable } from "@/lib/features/transfer/portable";
import {
  loadContents,
  type ProjectContents,
  type StoredWorkflow,
} from "@/lib/features/transfer/project-contents";
import { WorkflowReader, type ReadFile } from "@/lib/features/transfer/read-files";
import type { Actor } from "@/lib/platform/access/actor";
import { givingWay } from "@/lib/platform/give-way";
import { settings } from "@/lib/platform/settings/settings";
import { Unsupported, type Listing, type Operation } from "./operation";
import { inWords } from "./prose";
import type { Choices, ServiceReport } from "./shapes";
import { newDocument, updatedDocument, type Service } from "./to-document";

/** Leaves most of a tool's name to the operation. */
const SLUG_PREFIX = /^.{1,20}(?=-|$)|^.{20}/;

/** Makes or updates one workflow for each operation. The actor has been authorised. */
export async function importListing(
  actor: Actor,
  projectId: string,
  { operations, offered, skipped, warnings }: Listing,
  service: Service,
  choices: Choices,
): Promise<ServiceReport> {
  const contents = await loadContents(projectId);
  const earlier = importedBefore(contents, service);
  const taken = new Set(contents.catalog.workflowsByKey.keys());

  function documentFor(operation: Operation): JsonObject {
    const stored = earlier.get(operation.key);
    if (!stored) return newDocument(operation, service, takeSlug(operation, service, taken));
    const { slug, name } = stored.row;
    const { document, conflicts } = updatedDocument(
      portable(stored.draft, slug, contents.names),
      operation,
      service,
    );
    const message = `"${name}" keeps the ${conflicts.join(" and ")} that a builder edited, although the service has changed that too.`;
    if (conflicts.length > 0) warnings.push({ code: "edit_kept", message });
    return document;
  }

  const made = new Map<ReadFile, Operation>();
  for await (const operation of givingWay(operations)) {
    try {
      made.set(soundFile(operation.key, documentFor(operation)), operation);
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      skipped.push({ operation: operation.key, operation_id: operation.id, reason: error.message });
    }
  }
  const request = { ...choices, note: `Imported from ${service.name}`, allow_problems: false };
  const report = await importFiles(actor, projectId, [...made.keys()], contents, request);
  const facts = [...made].map(([{ analysis }, { key, id }]) => ({
    operation: key,
    operation_id: id,
    tags: analysis.tags,
    needs_approval: analysis.needsApproval,
  }));
  const stillThere = new Set(offered);
  return {
    ...report,
    name: service.name,
    workflows: report.workflows.map((it, index) => ({
      ...it,
      ...(facts[index] as (typeof facts)[number]),
    })),
    skipped,
    removed: [...earlier]
      .filter(([operation]) => !stillThere.has(operation))
      .map(([operation, { row }]) => ({ id: row.id, slug: row.slug, name: row.name, operation })),
    warnings: [...warnings, ...report.warnings],
  };
}

/** By operation. Where a builder has copied a workflow, the oldest is the import's. */
function importedBefore(
  { workflows }: ProjectContents,
  { identity }: Service,
): Map<string, StoredWorkflow> {
  const newestFirst = [...workflows.values()].sort((a, b) => +b.row.createdAt - +a.row.createdAt);
  return new Map(
    newestFirst.flatMap((stored) => {
      const { from, operation } = objectOf(stored.draft.imported);
      return from === identity ? [[textOf(operation), stored] as const] : [];
    }),
  );
}

function takeSlug({ key, id }: Operation, { name }: Service, taken: Set<string>): string {
  const prefix = SLUG_PREFIX.exec(slugBase(anyAscii(name)).replace(/-api\b/g, ""))?.[0];
  const slug = freeSlug(`${prefix} ${anyAscii(inWords(id ?? key))}`, taken);
  taken.add(slug);
  return slug;
}

function soundFile(name: string, document: JsonObject): ReadFile {
  const reader = new WorkflowReader(settings().limits);
  reader.read({ name, text: JSON.stringify(document) });
  const [file] = reader.files;
  const [problem] = [...reader.faults, ...(file?.analysis.problems ?? [])];
  if (file && !problem) return file;
  throw new Unsupported(problem?.message);
}
