import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { countOf } from "@/components/ui/format-number";
import { NOT_YET, TRY_SPAN, type FailedTry } from "@/lib/core/tries";
import { spansOf } from "../agent/agent-step";
import { WithSpans } from "../agent/with-spans";
import type { StepNode } from "../trace/trace";
import { LongText } from "./long-text";

const MESSAGE_PREVIEW = 200;
const MOST_SHOWN = 10;

export function FailedTries({ node }: { node: StepNode }): ReactNode {
  const all = node.step.spans.filter(({ kind }) => kind === TRY_SPAN);
  if (all.length === 0) return null;
  const tries = all.slice(-MOST_SHOWN);
  const hasFailed = all.some(({ status }) => status === "failed");
  return (
    <WithSpans node={node} only={tries}>
      {(spans) => (
        <Callout
          tone={hasFailed ? "warning" : "info"}
          icon={RotateCw}
          title={hasFailed ? "It was retried" : "It was repeated"}
        >
          <ol
            aria-label={hasFailed ? "Failed tries" : "Earlier attempts"}
            className="mt-1 space-y-1.5"
          >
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
        {name}{" "}
        {error.code === NOT_YET ? (
          "did not meet the rule"
        ) : (
          <>
            failed with <code className="font-medium text-ink">{error.code}</code>
          </>
        )}
        {wait_seconds > 0 && `, and a wait of ${countOf(wait_seconds, "second")} followed`}
      </p>
      <LongText text={error.message} preview={MESSAGE_PREVIEW} />
    </div>
  );
}
