import type { ReactNode } from "react";
import { CallDetail } from "../agent/call-detail";
import { SpanDetail } from "../agent/span-detail";
import { TurnDetail } from "../agent/turn-detail";
import type { TraceNode } from "../trace/trace";
import { GroupDetail } from "./group-detail";
import { ChildDetail, RunDetail } from "./run-detail";
import { ShapeDetail } from "./shape-detail";
import { StepDetail } from "./step-detail";

interface DetailPaneProps {
  node: TraceNode;
  tab: string | null;
  editable: boolean;
  onTab: (tab: string) => void;
}

export function DetailPane({ node, ...props }: DetailPaneProps): ReactNode {
  if (node.run.values_withheld && node.kind !== "group")
    return <ShapeDetail node={node} editable={props.editable} />;
  switch (node.kind) {
    case "run":
      return <RunDetail node={node} />;
    case "child":
      return <ChildDetail node={node} />;
    case "group":
      return <GroupDetail node={node} />;
    case "step":
      return <StepDetail node={node} {...props} />;
    case "turn":
      return <TurnDetail node={node} />;
    case "span":
      return <SpanDetail node={node} />;
    case "call":
      return <CallDetail node={node} />;
  }
}
