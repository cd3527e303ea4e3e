import { CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { ButtonLink } from "@/components/ui/link";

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
          <ButtonLink variant="primary" href={editorHref}>
            Open in the editor
          </ButtonLink>
        )
      }
    />
  );
}
