import { ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";
import { runAddress } from "@/components/addresses";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import type { ChildView } from "@/lib/core/execution-views";

export function OpenChild({
  projectId,
  child,
}: {
  projectId: string;
  child: ChildView;
}): ReactNode {
  return (
    <Button asChild size="sm">
      <Link
        href={runAddress(projectId, child.id)}
        aria-label={`Open run of ${child.workflow_name}`}
      >
        Open run
        <ArrowUpRight aria-hidden />
      </Link>
    </Button>
  );
}
