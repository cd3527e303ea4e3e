import { Brain } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { isJsonObject } from "@/lib/core/json";
import { TRY_SPAN } from "@/lib/core/tries";
import { memoryAfter } from "@/lib/nodes/supervisor/records";
import { spansOf } from "../agent/agent-step";
import { WithSpans, type SpansProps } from "../agent/with-spans";
import { Section } from "../detail/pane";
import type { OpenStep } from "../trace/trace";
import { MemoryValue } from "./memory-value";

export function TeamMemory({ node }: { node: OpenStep }): ReactNode {
  return <WithSpans node={node}>{(spans) => <Entries node={node} spans={spans} />}</WithSpans>;
}

function Entries({ node: { step, children }, spans }: SpansProps<OpenStep>): ReactNode {
  const lastTry = spans.slice(spans.findLastIndex(({ kind }) => kind === TRY_SPAN) + 1);
  const decisions = spansOf(lastTry, "decision").map(({ data }) => data);
  const final =
    isJsonObject(step.output) && isJsonObject(step.output.memory) ? step.output.memory : {};
  const entries = Object.entries({ ...memoryAfter(decisions), ...final });
  const hasTeamsBelow = children.some((it) => it.kind === "step" && it.step.type === step.type);
  return (
    <>
      {entries.length === 0 && (
        <EmptyState
          icon={Brain}
          title="The memory is empty"
          description="Each worker that succeeds saves its result here."
        />
      )}
      {entries.map(([key, value]) => {
        const writer = decisions.findLast(
          ({ memory }) => memory?.key === key && memory.change !== "unchanged",
        );
        const origin = writer && (
          <span className="text-xs text-ink-faint">
            from {writer.next_node}, in decision {writer.iteration}
          </span>
        );
        return (
          <Section key={key} title={key} aside={origin}>
            <MemoryValue value={value} />
          </Section>
        );
      })}
      {hasTeamsBelow && step.status !== "succeeded" && (
        <p className="text-xs text-ink-faint">
          What the teams below this one saved is on their own Supervisors’ steps.
        </p>
      )}
    </>
  );
}
