// A case as it is stored. It names capabilities by id, so that renaming one changes nothing.
import { RequestError } from "@/lib/core/errors";
import { groupBy } from "@/lib/core/group-by";
import { nearest } from "@/lib/core/parse";
import type { RunUser } from "@/lib/core/run";
import { userKeys } from "@/lib/features/testing/from-run";
import { userOf } from "@/lib/features/testing/run-test";
import type { EvaluationCase } from "@/lib/platform/db/generated/client";
import { loadCatalog } from "@/lib/projects/catalog";
import type { CaseInput, CaseView } from "./views";

/** Who asks a case that names nobody. Without a user, a capability with bound fields could not be taken. */
const ANYBODY = "evaluation";

export interface CaseContent {
  question: string;
  /** Sorted. Null if they are not checked. */
  capabilities: string[] | null;
  citations: string[];
  answer: string | null;
  rubric: string | null;
  user: RunUser | null;
}

export interface Workflows {
  /** By id, slug or name. `place` begins the message of a refusal. */
  idOf(key: string, place?: string): string;
  slugOf(id: string): string;
}

export async function workflowsOf(projectId: string): Promise<Workflows> {
  const { workflows, workflowsByKey } = await loadCatalog(projectId);
  const byName = groupBy(workflows, ({ name }) => name.toLowerCase());
  return {
    slugOf: (id) => workflowsByKey.get(id)?.slug ?? "(deleted)",
    idOf(key, place = "") {
      const known = workflowsByKey.get(key.toLowerCase());
      const [found, other] = known ? [known] : (byName.get(key.toLowerCase()) ?? []);
      if (found && !other) return found.id;
      const guess = nearest(
        key.toLowerCase(),
        workflows.map(({ slug }) => slug),
      );
      const message = found
        ? `Several workflows are called "${key}". Use the slug.`
        : `This project has no workflow "${key}".${guess ? ` Did you mean "${guess}"?` : ""}`;
      throw new RequestError(422, "unknown_workflow", place + message);
    },
  };
}

export function capabilityIds(keys: string[], workflows: Workflows, place?: string): string[] {
  return [...new Set(keys.map((key) => workflows.idOf(key, place)))].sort();
}

export function toContent(input: CaseInput, workflows: Workflows, place?: string): CaseContent {
  return {
    question: input.question,
    capabilities: input.capabilities ? capabilityIds(input.capabilities, workflows, place) : null,
    citations: [...new Set(input.citations ?? [])].sort(),
    answer: input.answer ?? null,
    rubric: input.rubric ?? null,
    user: userOf({ ...input, user_id: input.user_id ?? ANYBODY }),
  };
}

export function contentOf(row: { content: unknown }): CaseContent {
  return row.content as CaseContent;
}

export function caseView(row: EvaluationCase, { slugOf }: Workflows): CaseView {
  const { user, capabilities, ...content } = contentOf(row);
  return {
    id: row.id,
    ...content,
    capabilities: capabilities && capabilities.map(slugOf).sort(),
    ...userKeys(user),
    source_execution_id: row.sourceId,
  };
}
