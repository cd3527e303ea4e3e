import { cutText, listOf, objectOf, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { prisma } from "@/lib/platform/db/client";
import type { NodeMatch } from "@/lib/projects/views";

const MOST_MATCHES = 3;
const LEAD = 30;
const EXCERPT_LENGTH = 120;

/** Gives, for a workflow's id and its published document, the nodes that hold the text. */
export type NodeSearch = (workflowId: string, published: JsonObject | undefined) => NodeMatch[];

/** `text` is in lower case. What a node names by id, such as a credential, is found by its name. */
export async function searchNodes(projectId: string, text: string): Promise<NodeSearch> {
  const [where, select] = [{ projectId }, { id: true, name: true }] as const;
  const [workflows, credentials, connections] = await Promise.all([
    prisma().workflow.findMany({ where, select: { ...select, draft: true } }),
    prisma().credential.findMany({ where, select }),
    prisma().connection.findMany({ where, select }),
  ]);
  const drafts = new Map(workflows.map(({ id, draft }) => [id, objectOf(draft)]));
  const names = new Map(
    [...workflows, ...credentials, ...connections].map((it) => [it.id, it.name]),
  );

  function excerptIn(value: Json | undefined): string | undefined {
    if (typeof value === "object" && value !== null) {
      for (const item of Object.values(value)) {
        const found = excerptIn(item);
        if (found !== undefined) return found;
      }
      return undefined;
    }
    const whole = names.get(String(value)) ?? String(value ?? "");
    const at = whole.toLowerCase().indexOf(text);
    if (at < 0) return undefined;
    const from = Math.max(0, at - LEAD);
    return (from > 0 ? "…" : "") + cutText(whole.slice(from), EXCERPT_LENGTH).toWellFormed();
  }

  function matchesIn(document: JsonObject | undefined, in_draft: boolean): NodeMatch[] {
    const nodes = listOf(document?.nodes).map(objectOf);
    const places: [string | null, Json | undefined][] = [
      ...nodes.map(({ position: _onCanvas, ...node }): [string, Json] => [textOf(node.id), node]),
      [null, document?.triggers],
      [null, document?.agents],
    ];
    return places.flatMap(([node_id, value]) => {
      const excerpt = excerptIn(value);
      return excerpt === undefined ? [] : { node_id, excerpt, in_draft };
    });
  }

  // What was edited out of a draft is still in use until the next publish.
  return (workflowId, published) => {
    const inDraft = matchesIn(drafts.get(workflowId), true);
    return (inDraft.length > 0 ? inDraft : matchesIn(published, false)).slice(0, MOST_MATCHES);
  };
}
