import { MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import { Suggestions } from "@/components/run/suggestions";
import type { ChatWorkflow } from "@/lib/features/conversations/views";

interface WelcomeProps {
  workflow: ChatWorkflow;
  takesFiles?: boolean;
  onAsk: (message: string) => void;
}

export function Welcome({ workflow, takesFiles = true, onAsk }: WelcomeProps): ReactNode {
  return (
    <div className="m-auto flex w-full max-w-xl flex-col gap-8">
      <div className="flex flex-col items-center text-center">
        <span className="flex size-11 items-center justify-center rounded-xl bg-accent-soft text-accent-ink">
          <MessagesSquare aria-hidden className="size-5" />
        </span>
        <h2 className="mt-4 text-2xl font-semibold tracking-tight wrap-anywhere">
          {workflow.name}
        </h2>
        <p className="mt-1.5 line-clamp-4 text-base text-pretty wrap-anywhere text-ink-muted">
          {workflow.description}
        </p>
      </div>
      <Suggestions title="Try asking" messages={workflow.suggestions} onPick={onAsk} />
      {takesFiles && (
        <p className="text-center text-xs text-ink-faint">
          Attach a spreadsheet, a document or an image to ask about it.
        </p>
      )}
    </div>
  );
}
