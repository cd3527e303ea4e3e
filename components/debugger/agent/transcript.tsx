import { MessageSquare } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { Duration } from "@/components/ui/time";
import { isFinal } from "@/lib/contract/run";
import { Fact, Facts } from "../facts";
import type { StepNode } from "../trace/trace";
import { type ModelSpan, modelSpans } from "./agent-step";
import { Message } from "./messages";
import { SentRequest, toolNamesByCall, TurnFacts, TurnOutcome } from "./turn";
import { WithSpans } from "./with-spans";

export function Transcript({ node }: { node: StepNode }): ReactNode {
  if (node.step.spans.length === 0) {
    const title = isFinal(node.status) ? "No model was asked" : "No model has been asked yet";
    return <EmptyState icon={MessageSquare} title={title} />;
  }
  return <WithSpans node={node}>{(spans) => <Turns turns={modelSpans(spans)} />}</WithSpans>;
}

/** Each turn shows the messages that it added, so the whole reads as one conversation. */
function Turns({ turns }: { turns: ModelSpan[] }): ReactNode {
  const toolNames = toolNamesByCall(turns);
  return (
    <ol aria-label="Turns" className="space-y-3">
      {turns.map((turn, index) => (
        <li key={turn.id} className="divide-y rounded-lg border">
          <div className="flex items-baseline justify-between gap-4 rounded-t-lg bg-subtle px-3 py-2">
            <h3 className="shrink-0 font-medium">Turn {index + 1}</h3>
            <Facts className="justify-end gap-x-4">
              <TurnFacts turn={turn} />
              <Fact label="Time">
                <Duration from={turn.started_at} to={turn.finished_at} />
              </Fact>
            </Facts>
          </div>
          {turn.data.messages.map((message, position) => (
            <Message key={position} message={message} toolNames={toolNames} />
          ))}
          <TurnOutcome turn={turn} />
          <SentRequest turns={turns} index={index} />
        </li>
      ))}
    </ol>
  );
}
