import { CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";

interface NotRunnableProps {
  reason: string;
  /** Null for somebody who may not edit. */
  editorHref: string | null;
}

export function NotRunnable({ reason, editorHref }: NotRunnableProps): ReactNode {
  return (
    <EmptyState
      icon={CircleDashed}
      titleAs="h1"
      title="This workflow cannot run yet"
      description={editorHref ? reason : "Ask one of the project's builders to publish it."}
      className="h-full"
      action={
        editorHref && (
          <Button asChild variant="primary">
            <Link href={editorHref}>Open in the editor</Link>
          </Button>
        )
      }
    />
  );
}
