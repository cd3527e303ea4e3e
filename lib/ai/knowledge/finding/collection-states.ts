import { StepError } from "@/lib/core/errors";
import { sharedRead } from "@/lib/platform/db/together";

/** Whoever a search is for. Null finds only what is open to all. */
export type Reader = { groups?: string[] } | null;

export interface CollectionState {
  id: string;
  name: string;
  description: string;
  groups: string[];
  revision: number;
  passages: number;
}

export function collectionsOf(projectId: string): Promise<CollectionState[]> {
  return sharedRead<CollectionState>({
    name: "collection-states",
    text: `SELECT id, name, description, groups, revision, passage_count AS passages
           FROM collections WHERE project_id = $1 ORDER BY name`,
    values: [projectId],
  });
}

/** The collection that a node names by its id or its name. */
export function namedCollection(all: CollectionState[], reference: string): CollectionState {
  const found =
    all.find(({ id }) => id === reference) ?? all.find(({ name }) => name === reference);
  if (found) return found;
  const message = `This project has no collection "${reference}". Choose another on the node, or add it on the Knowledge page.`;
  throw new StepError("configuration_error", message);
}
