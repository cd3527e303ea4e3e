import type { NodeProps } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import type { Problem } from "@/lib/core/errors";
import { useEditorState } from "../editor-context";
import { usePinned } from "../pins/use-pinned";
import { CardFace } from "./card-face";
import type { CardNode } from "./flow-elements";
import { StepCaption } from "./step-caption";

export const NodeCard = memo(NodeCardContent, (before, after) => {
  return before.data === after.data && before.selected === after.selected;
});

function NodeCardContent({ id, data, selected }: NodeProps<CardNode>): ReactNode {
  const node = useEditorState((state) => state.nodes.get(id));
  const status = useEditorState((state) => state.steps.get(id)?.status);
  const problems = useEditorState((state) => problemCounts(state.workflow.problems).get(id) ?? 0);
  const isPinned = usePinned(id);
  if (!node) return null;
  return (
    <CardFace
      node={node}
      ports={data}
      selected={selected}
      status={status}
      problems={problems}
      isPinned={isPinned}
      caption={status && <StepCaption nodeId={id} />}
    />
  );
}

const countsByList = new WeakMap<Problem[], Map<string | null, number>>();

/** Counted once for each list, since every card asks after every change of the store. */
function problemCounts(problems: Problem[]): Map<string | null, number> {
  let counts = countsByList.get(problems);
  if (!counts) {
    counts = new Map();
    for (const { node_id } of problems) counts.set(node_id, (counts.get(node_id) ?? 0) + 1);
    countsByList.set(problems, counts);
  }
  return counts;
}
