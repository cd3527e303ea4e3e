import type { Selection } from "@/lib/ai/capabilities/selection";
import type { Warning } from "@/lib/core/errors";
import type { RunFacts } from "@/lib/core/node-context";
import { hasFileFields } from "@/lib/core/workflow/file-fields";
import { loadSnapshots } from "@/lib/projects/snapshots";
import type { AgentSettings } from "../config";
import type { Attachments } from "./gather";

/**
 * A model fills its declared outputs even from a file that it was not shown. So that fails the step,
 * unless a user in chat sees the warning, or the model can hand the file to a workflow that reads it.
 */
export async function unreadFault(
  { unread: [first] = [] }: Attachments,
  { output_fields }: AgentSettings,
  { visible }: Selection,
  run: RunFacts,
): Promise<Warning | null> {
  if (!first || run.conversationId || Object.keys(output_fields ?? {}).length === 0) return null;
  const snapshots = await loadSnapshots(visible.map(({ snapshot_id }) => snapshot_id));
  if ([...snapshots.values()].some(({ graph }) => graph && hasFileFields(graph.inputSchema)))
    return null;
  const message = `The declared outputs would be guesses, as the model cannot read all of its files. ${first.message}`;
  return { code: first.code, message };
}
