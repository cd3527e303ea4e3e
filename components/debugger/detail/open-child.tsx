import { ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";
import { runAddress } from "@/components/addresses";
import { ButtonLink } from "@/components/ui/link";
import type { ChildView } from "@/lib/core/execution-views";

export function OpenChild({
  projectId,
  child,
}: {
  projectId: string;
  child: ChildView;
}): ReactNode {
  return (
    <ButtonLink
      size="sm"
      href={runAddress(projectId, child.id)}
      aria-label={`Open run of ${child.workflow_name}`}
    >
      Open run
      <ArrowUpRight aria-hidden />
    </ButtonLink>
  );
}
