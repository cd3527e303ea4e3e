import { messageOf } from "@/lib/core/errors";
import { storableText } from "@/lib/core/json";
import { leadsStraightToEnd, type GraphNode } from "@/lib/core/workflow/graph";
import { aboutRun, log } from "@/lib/platform/settings/log";
import type { Run } from "./run";
import { query } from "./store";

/** Keeps what an interrupted step had written of a turn's answer. Only a step that leads straight to an End writes one. */
export function keepPartialAnswer(run: Run, node: GraphNode, text: string): void {
  if (!text || !run.conversationId || !leadsStraightToEnd(node)) return;
  query("UPDATE turns SET partial_answer = $2 WHERE execution_id = $1", [
    run.id,
    storableText(text),
  ]).catch((error: unknown) =>
    log().warn(aboutRun(run), `Could not keep a partial answer: ${messageOf(error)}`),
  );
}
