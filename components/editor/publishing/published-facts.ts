import type { EditorStore, WorkflowFacts } from "../state/store";

/** Takes over the published state alone: the revision is the autosave's, and may be ahead. */
export function notePublished(store: EditorStore, facts: WorkflowFacts): void {
  const { slug, published_version, has_unpublished_changes } = facts;
  store.setState(({ workflow }) => ({
    workflow: { ...workflow, slug, published_version, has_unpublished_changes },
  }));
}
