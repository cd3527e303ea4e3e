import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { SetScreen } from "@/components/evaluations/set-screen";
import { getSet } from "@/lib/features/evaluations/sets";

export const metadata: Metadata = { title: "Evaluation set" };

export default async function SetPage({ params }: ProjectPageProps<"setId">): Promise<ReactNode> {
  const { projectId, setId } = await params;
  const set = await orNotFound(getSet(await requireActor(), setId));
  if (set.project_id !== projectId) notFound();
  return <SetScreen initial={set} />;
}
