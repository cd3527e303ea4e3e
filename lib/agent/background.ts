import { failureOf, type Warning } from "@/lib/contract/errors";
import type { NodeContext } from "@/lib/contract/node-context";
import { historyOf, type EarlierTurn } from "@/lib/conversations/history";
import { gatherAttachments, NO_ATTACHMENTS, type Attachments } from "./attachments/gather";
import { namedFiles } from "./attachments/named-files";
import { DEFAULT_MAX_ITERATIONS, type AgentSettings } from "./config";
import { HISTORY_CUT, latestTurns } from "./earlier-turns";

/** Looking at a table takes a few turns of its own. */
const ITERATIONS_WITH_A_TABLE = 25;

/** What a step is given besides its message. */
export interface Background {
  attachments: Attachments;
  earlier: EarlierTurn[];
  warnings: Warning[];
  /** Kept as a value, so that the step still records its input before it fails. */
  error: Warning | null;
}

/** It changes, so read it inside `observe`. */
export async function readBackground(
  config: AgentSettings,
  context: NodeContext,
): Promise<Background> {
  const { run } = context;
  const declaresInputs = Object.keys(config.input_fields ?? {}).length > 0;
  const [gathered, history] = await Promise.all([
    gatherAttachments(run, namedFiles(config, context)).catch(failureOf),
    declaresInputs ? [] : historyOf(run),
  ]);
  const { turns, isCut } = latestTurns(history);
  const [attachments, error] = "code" in gathered ? [NO_ATTACHMENTS, gathered] : [gathered, null];
  const warnings = [...attachments.warnings, ...(isCut ? [HISTORY_CUT] : [])];
  return { attachments, earlier: turns, warnings, error };
}

export function effectiveIterations(
  { max_iterations }: AgentSettings,
  { attachments }: Background,
): number {
  const isRaised = attachments.tables.length > 0 && max_iterations === DEFAULT_MAX_ITERATIONS;
  return isRaised ? ITERATIONS_WITH_A_TABLE : max_iterations;
}
