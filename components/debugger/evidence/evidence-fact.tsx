import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Fact } from "../facts";
import type { StepNode } from "../trace/trace";
import { EVIDENCE_TAB, useEvidence } from "./use-evidence";

export interface EvidenceProps {
  node: StepNode;
  onTab: (tab: string) => void;
}

/** In a step's header, so that it is seen from every tab. */
export function EvidenceFact({ node, onTab }: EvidenceProps): ReactNode {
  const { data } = useEvidence(node);
  if (!data?.unsupported) return null;
  return (
    <Fact label="Answer">
      <button type="button" onClick={() => onTab(EVIDENCE_TAB)} className="-my-0.5 flex rounded-md">
        <Badge tone="warning" className="hover:underline">
          <TriangleAlert aria-hidden />
          {data.unsupported} unsupported
        </Badge>
      </button>
    </Fact>
  );
}
