import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { SetList } from "@/components/evaluations/set-list";
import { listSets } from "@/lib/features/evaluations/sets";

export const metadata: Metadata = { title: "Evaluations" };

export default async function EvaluationsPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const { projectId } = await params;
  const sets = await orNotFound(listSets(await requireActor(), projectId));
  return <SetList projectId={projectId} sets={sets} />;
}
