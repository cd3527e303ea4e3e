import { EyeOff, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { editorAddress } from "@/components/addresses";
import { kindOf } from "@/components/node-kinds";
import { Callout } from "@/components/ui/callout";
import { ButtonLink } from "@/components/ui/link";
import { Fact, UsageFacts } from "../facts";
import type { StepNode, TraceNode } from "../trace/trace";
import { ErrorNotice, Warnings } from "./notices";
import { OpenChild } from "./open-child";
import { PaneBody, PaneHeader } from "./pane";

interface ShapeDetailProps {
  node: TraceNode;
  editable: boolean;
}

/** Any part of a run whose values the server withholds. */
export function ShapeDetail({ node, editable }: ShapeDetailProps): ReactNode {
  const { run } = node;
  const step = node.kind === "step" ? node.step : null;
  const child = "child" in node && node.child;
  const action = child ? (
    <OpenChild projectId={run.project_id} child={child} />
  ) : (
    node.kind === "step" && editable && <EditNode node={node} />
  );
  const sort = step ? kindOf(step.type).label : node.label;
  return (
    <>
      <PaneHeader node={node} sort={sort} action={action}>
        {step?.branch && <Fact label="Branch taken">{step.branch}</Fact>}
        {step?.usage && <UsageFacts usage={step.usage} />}
      </PaneHeader>
      <PaneBody>
        <ErrorNotice
          error={node.kind === "run" ? run.error : (step?.error ?? null)}
          status={node.status}
        />
        <Warnings warnings={step?.warnings ?? []} />
        <Callout tone="info" icon={EyeOff} title="Values are withheld">
          This run is somebody else’s. Only they and the project’s admins see what went in and what
          came out.
        </Callout>
      </PaneBody>
    </>
  );
}

export function EditNode({ node: { run, step } }: { node: StepNode }): ReactNode {
  return (
    <ButtonLink size="sm" href={editorAddress(run.project_id, run.workflow_id, step.node_id)}>
      <Pencil aria-hidden />
      Edit node
    </ButtonLink>
  );
}
