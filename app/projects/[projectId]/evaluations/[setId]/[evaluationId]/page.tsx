import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { EvaluationScreen } from "@/components/evaluations/evaluation-screen";
import { getEvaluation } from "@/lib/features/evaluations/read";
import { getSet } from "@/lib/features/evaluations/sets";

export const metadata: Metadata = { title: "Evaluation" };

export default async function EvaluationPage({
  params,
}: ProjectPageProps<"setId" | "evaluationId">): Promise<ReactNode> {
  const { projectId, setId, evaluationId } = await params;
  const actor = await requireActor();
  const [set, evaluation] = await orNotFound(
    Promise.all([getSet(actor, setId), getEvaluation(actor, evaluationId)]),
  );
  if (set.project_id !== projectId || evaluation.set_id !== setId) notFound();
  return <EvaluationScreen set={set} initial={evaluation} />;
}
