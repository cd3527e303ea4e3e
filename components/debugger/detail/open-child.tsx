import { ArrowUpRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { runAddress } from "@/components/addresses";
import { Button } from "@/components/ui/button";
import type { ChildView } from "@/lib/executions/views";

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
        prefetch={false}
        aria-label={`Open run of ${child.workflow_name}`}
      >
        Open run
        <ArrowUpRight aria-hidden />
      </Link>
    </Button>
  );
}
