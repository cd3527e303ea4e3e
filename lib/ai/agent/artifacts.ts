import { resultOf } from "@/lib/ai/capabilities/call-record";
import type { CallSpanData } from "@/lib/core/call-span";
import type { Artifact } from "@/lib/core/execution-views";
import { database } from "@/lib/platform/db/client";

interface Row {
  step_id: string;
  name: string;
  status: string;
  child_id: string | null;
  data: CallSpanData;
}

/** A run's blackboard: the results in its audit rows, in the order of the calls. */
export async function readArtifacts(executionId: string): Promise<Artifact[]> {
  const { rows } = await database().pool.query<Row>(
    `SELECT c.step_id, c.name, c.status, c.child_id, c.data FROM spans c JOIN steps s ON s.id = c.step_id
     WHERE c.execution_id = $1 AND c.finished_at IS NOT NULL
       AND (c.kind = 'mcp' OR c.kind = 'call' AND c.child_id IS NOT NULL)
     ORDER BY s.position, s.sequence, c.position`,
    [executionId],
  );
  return rows.flatMap(({ step_id, name, status, child_id, data }) => {
    if (data.artifact_id === null) return [];
    const content = resultOf({ ...data, status });
    const origin = { step_id, tool_name: name, arguments: data.arguments, child_id };
    return {
      id: data.artifact_id,
      type: "sub_agent_result",
      ...origin,
      content,
      characters: JSON.stringify(content).length,
    };
  });
}
