import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { requireActor } from "@/app/session";
import { CompareScreen } from "@/components/debugger/replay/compare-screen";
import { getRehearsal } from "@/lib/features/executions/read-rehearsal";
import { findRun } from "../../find-run";

export async function generateMetadata({
  params,
}: ProjectPageProps<"executionId" | "originalId">): Promise<Metadata> {
  const { projectId, executionId } = await params;
  return { title: `${(await findRun(projectId, executionId)).run.workflow_name}, side by side` };
}

export default async function ComparePage({
  params,
}: ProjectPageProps<"executionId" | "originalId">): Promise<ReactNode> {
  const { projectId, executionId, originalId } = await params;
  const [original, replay] = await Promise.all([
    findRun(projectId, originalId),
    findRun(projectId, executionId),
  ]);
  const note = await getRehearsal(await requireActor(), executionId);
  return (
    <CompareScreen
      key={`${executionId} ${originalId}`}
      original={original}
      replay={replay}
      isLive={note?.kind === "replay" && note.live}
    />
  );
}
