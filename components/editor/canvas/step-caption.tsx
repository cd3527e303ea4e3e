import type { ReactNode } from "react";
import { statusLook } from "@/components/ui/status";
import { Duration } from "@/components/ui/time";
import { useEditorState } from "../editor-context";

/** How long a node's step took or has been going, and its status unless the tick says it all. */
export function StepCaption({ nodeId }: { nodeId: string }): ReactNode {
  const step = useEditorState(({ steps }) => steps.get(nodeId));
  if (!step || step.status === "skipped") return null;
  return (
    <>
      {step.status !== "succeeded" && `${statusLook(step.status).label} · `}
      <Duration from={step.started_at} to={step.finished_at} />
    </>
  );
}
