import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { kindOf } from "@/components/node-kinds";
import { reads } from "@/components/queries";
import type { Evidence } from "@/lib/features/evidence/views";
import type { TracedStep } from "../loaded-run";
import { VALUES_KEPT_MS } from "../queries";
import type { StepNode } from "../trace/trace";

export const EVIDENCE_TAB = "evidence";

export function hasAnswered({ type, status }: Pick<TracedStep, "type" | "status">): boolean {
  return kindOf(type).agent === "answers" && status === "succeeded";
}

export function useEvidence({ run, step }: StepNode): UseQueryResult<Evidence> {
  return useQuery({
    queryKey: ["debugger", "evidence", run.id, step.id],
    queryFn: reads<Evidence>(`/executions/${run.id}/steps/${step.id}/evidence`),
    enabled: hasAnswered(step),
    staleTime: Infinity,
    gcTime: VALUES_KEPT_MS,
  });
}
