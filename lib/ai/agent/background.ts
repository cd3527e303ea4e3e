import { failureOf, type Warning } from "@/lib/core/errors";
import type { NodeContext } from "@/lib/core/node-context";
import { gatherAttachments, NO_ATTACHMENTS, type Attachments } from "./attachments/gather";
import { namedFiles } from "./attachments/named-files";
import { DEFAULT_MAX_ITERATIONS, type AgentSettings } from "./config";
import { readEarlierResults } from "./earlier-results";
import { conversationSoFar, HISTORY_CUT } from "./earlier-turns";
import { historyOf, type EarlierTurn } from "./history";

/** Looking at a table takes a few turns of its own. */
const ITERATIONS_WITH_A_TABLE = 25;

/** What a step is given besides its message. */
export interface Background {
  attachments: Attachments;
  earlier: EarlierTurn[];
  /** What the calls of earlier turns returned. Absent from a checkpoint of the first release. */
  earlierResults?: string[];
  warnings: Warning[];
  /** Kept as a value, so that the step still records its input before it fails. */
  error: Warning | null;
}

/** It changes, so read it inside `observe`. */
export async function readBackground(
  config: AgentSettings,
  context: NodeContext,
): Promise<Background> {
  // A worker knows only what its Supervisor hands it.
  const run = context.assignment
    ? { ...context.run, conversationId: null, triggerDetails: undefined, attachments: [] }
    : context.run;
  const declaresInputs = Object.keys(config.input_fields ?? {}).length > 0;
  const soFar = await conversationSoFar(run);
  const [earlier, earlierResults] =
    declaresInputs || soFar.isFirst
      ? [[], []]
      : await Promise.all([historyOf(run), readEarlierResults(run)]);
  const isCut = !declaresInputs && earlier.length < soFar.answered;
  // The run's own list leaves out the files that were deleted before it began.
  const attached = [
    ...new Map([...soFar.files, ...run.attachments].map((file) => [file.id, file])).values(),
  ];
  const named = namedFiles(config, context);
  const gathered = await gatherAttachments({ ...run, attachments: attached }, named).catch(
    failureOf,
  );
  const [attachments, error] = "code" in gathered ? [NO_ATTACHMENTS, gathered] : [gathered, null];
  const warnings = [...attachments.warnings, ...(isCut ? [HISTORY_CUT] : [])];
  return { attachments, earlier, earlierResults, warnings, error };
}

export function effectiveIterations(
  { max_iterations }: AgentSettings,
  { attachments }: Background,
): number {
  const isRaised = attachments.tables.length > 0 && max_iterations === DEFAULT_MAX_ITERATIONS;
  return isRaised ? ITERATIONS_WITH_A_TABLE : max_iterations;
}
