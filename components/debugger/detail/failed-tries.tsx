import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { countOf } from "@/components/ui/format-number";
import { TRY_SPAN, type FailedTry } from "@/lib/core/tries";
import { spansOf } from "../agent/agent-step";
import { WithSpans } from "../agent/with-spans";
import type { StepNode } from "../trace/trace";
import { LongText } from "./long-text";

const MESSAGE_PREVIEW = 200;

export function FailedTries({ node }: { node: StepNode }): ReactNode {
  const tries = node.step.spans.filter(({ kind }) => kind === TRY_SPAN);
  if (tries.length === 0) return null;
  return (
    <WithSpans node={node} only={tries}>
      {(spans) => (
        <Callout tone="warning" icon={RotateCw} title="It was retried">
          <ol aria-label="Failed tries" className="mt-1 space-y-1.5">
            {spansOf(spans, TRY_SPAN).map(({ id, name, data }) => (
              <li key={id}>
                <Try name={name} data={data} />
              </li>
            ))}
          </ol>
        </Callout>
      )}
    </WithSpans>
  );
}

function Try({
  name,
  data: { error, wait_seconds },
}: {
  name: string;
  data: FailedTry;
}): ReactNode {
  return (
    <div>
      <p className="text-xs">
        {name} failed with <code className="font-medium text-ink">{error.code}</code>
        {wait_seconds > 0 && `, and a wait of ${countOf(wait_seconds, "second")} followed`}
      </p>
      <LongText text={error.message} preview={MESSAGE_PREVIEW} />
    </div>
  );
}
