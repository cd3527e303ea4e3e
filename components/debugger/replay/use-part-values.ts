import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { getJson } from "@/components/api";
import type { CallSpanData } from "@/lib/core/call-span";
import type { Values } from "@/lib/features/executions/trace-views";
import { VALUES_KEPT_MS } from "../queries";
import type { Part } from "./align";

export interface PartValues extends Omit<Values, "status"> {
  status: string;
  error: { code: string; message: string } | null;
}

/** Null where the run has no such part. */
export function usePartValues(part: Part | undefined): UseQueryResult<PartValues | null> {
  const node = part?.node;
  return useQuery({
    queryKey: ["debugger", "part", node?.run.id, node?.key, node?.status],
    queryFn: ({ signal }) => (node ? readValues(node, signal) : null),
    structuralSharing: false,
    staleTime: Infinity,
    gcTime: VALUES_KEPT_MS,
  });
}

async function readValues(node: Part["node"], signal: AbortSignal): Promise<PartValues> {
  if (node.kind === "child") return getJson(`/executions/${node.child.id}`, signal);
  const step = `/executions/${node.run.id}/steps/${node.step.id}`;
  if (node.kind === "step") {
    return { ...(await getJson<Values>(`${step}/values`, signal)), error: node.step.error };
  }
  const path = `${step}/spans?ids=${node.span.id}`;
  const call = (await getJson<{ data: { data: CallSpanData }[] }>(path, signal)).data[0]?.data;
  const values = {
    status: node.status,
    input: call?.arguments ?? null,
    output: call?.output ?? null,
    error: call?.error ?? null,
  };
  if (values.output !== null || node.kind !== "call" || !node.child) return values;
  // The call may not have kept a long result.
  const { output } = await getJson<Values>(`/executions/${node.child.id}/values`, signal);
  return { ...values, output };
}
