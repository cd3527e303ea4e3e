import { CircleCheck, CircleMinus, CircleX, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { type Tone, TONE_TEXT } from "@/components/ui/tone";
import type { ConnectionCheck, ConnectionTest } from "@/lib/ai/models/test-connection";

const NAMES: Record<ConnectionCheck["name"], string> = {
  tool_call: "Calls a tool",
  tool_result: "Answers from the tool's result",
  structured_output: "Gives structured output",
  embedding: "Gives embeddings",
};

const LOOKS: Record<ConnectionCheck["status"], { icon: LucideIcon; tone: Tone; word: string }> = {
  passed: { icon: CircleCheck, tone: "success", word: "Passed" },
  warning: { icon: TriangleAlert, tone: "warning", word: "Passed with a warning" },
  failed: { icon: CircleX, tone: "danger", word: "Failed" },
  skipped: { icon: CircleMinus, tone: "neutral", word: "Skipped" },
};

export function ConnectionTestResult({ test }: { test: ConnectionTest }): ReactNode {
  return (
    <ul ref={reveal} aria-label="Test results" className="scroll-mb-20 divide-y rounded-lg border">
      {test.checks.map((check) => (
        <CheckRow key={check.name} check={check} />
      ))}
    </ul>
  );
}

/** The form may be taller than the window. */
function reveal(list: HTMLElement | null): void {
  list?.scrollIntoView({ block: "nearest" });
}

function CheckRow({
  check: { name, status, message, next_step, duration_ms },
}: {
  check: ConnectionCheck;
}): ReactNode {
  const { icon: Icon, tone, word } = LOOKS[status];
  return (
    <li className="flex gap-2.5 px-3 py-2">
      <Icon aria-hidden className={cn("mt-0.5 size-4 shrink-0", TONE_TEXT[tone])} />
      <div className="min-w-0 flex-1">
        <p className="flex items-baseline justify-between gap-3">
          <span className="font-medium">{NAMES[name]}</span>
          <span className="shrink-0 text-xs text-ink-faint tabular-nums">
            {word}
            {duration_ms !== null && ` · ${(duration_ms / 1000).toFixed(1)} s`}
          </span>
        </p>
        {message && <p className="mt-0.5 text-xs wrap-anywhere text-ink-muted">{message}</p>}
        {next_step && <p className="mt-1 text-xs font-medium">{next_step}</p>}
      </div>
    </li>
  );
}
