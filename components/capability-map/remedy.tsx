import type { ReactNode } from "react";
import { editorAddress } from "@/components/addresses";
import { SKIP_ADVICE } from "@/components/debugger/agent/skip-advice";
import { Link } from "@/components/ui/link";
import type { SkipReason } from "@/lib/ai/capabilities/discovery";
import type { MappedAgent, MappedWorkflow } from "@/lib/ai/capabilities/views";

/** The reasons that lie with the agent. Every other lies with the workflow. */
const OF_THE_AGENT: SkipReason[] = [
  "not in this node's tags",
  "disabled on this node",
  "capabilities disabled",
  "over capability cap",
];

export function agentAddress(projectId: string, { workflow_id, node_id }: MappedAgent): string {
  return editorAddress(projectId, workflow_id, node_id);
}

export interface Pairing {
  projectId: string;
  agent: MappedAgent;
  workflow: MappedWorkflow;
}

/** What to do about a reason, with a link to where it is done. */
export function Remedy({
  projectId,
  agent,
  workflow,
  reason,
}: Pairing & { reason: SkipReason }): ReactNode {
  const editor = editorAddress(projectId, workflow.id);
  const [href, label] = OF_THE_AGENT.includes(reason)
    ? [agentAddress(projectId, agent), "Open the agent"]
    : reason === "not published"
      ? [`${editor}?dialog=publish`, "Review and publish"]
      : [editor, "Open the workflow"];
  return (
    <p className="text-ink-muted">
      {SKIP_ADVICE[reason]}{" "}
      {reason !== "this workflow" && (
        <Link href={href} className="link whitespace-nowrap">
          {label}
        </Link>
      )}
    </p>
  );
}
