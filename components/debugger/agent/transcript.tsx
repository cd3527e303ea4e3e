import { FoldVertical, MessageSquare } from "lucide-react";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { Disclosure } from "@/components/ui/disclosure";
import { EmptyState } from "@/components/ui/empty-state";
import { Duration } from "@/components/ui/time";
import type { SpanDetail } from "@/lib/core/execution-views";
import { isFinal } from "@/lib/core/run";
import { Paged } from "../detail/paged";
import { Fact, Facts } from "../facts";
import { isConversation, readSpans, type SpanReading } from "../trace/span-roles";
import type { StepNode } from "../trace/trace";
import { isKind, type ModelSpan, type SpanOf, spansOf } from "./agent-step";
import { describeCompression } from "./compression";
import { Messages } from "./messages";
import {
  OutputSchema,
  REQUEST_NOTES,
  SentRequest,
  toolNamesByCall,
  TurnFacts,
  TurnOutcome,
} from "./turn";
import { WithSpans } from "./with-spans";

export function Transcript({ node }: { node: StepNode }): ReactNode {
  if (!node.step.spans.some(({ kind }) => kind === "model")) {
    const title = isFinal(node.status) ? "No model was asked" : "No model has been asked yet";
    return <EmptyState icon={MessageSquare} title={title} />;
  }
  return <WithSpans node={node}>{(spans) => <Turns spans={spans} />}</WithSpans>;
}

/** Each turn shows the messages that it added, so the whole reads as one conversation. */
function Turns({ spans }: { spans: SpanDetail[] }): ReactNode {
  const turns = spansOf(spans, "model");
  const toolNames = toolNamesByCall(turns);
  const rows = readSpans(spans).map((reading, index) => {
    const span = spans[index];
    if (span && isKind(span, "compression")) return <Compressed key={span.id} span={span} />;
    if (!span || !isKind(span, "model")) return null;
    return <Turn key={span.id} turn={span} reading={reading} turns={turns} toolNames={toolNames} />;
  });
  return (
    <Paged label="Turns" items={rows.filter(Boolean)}>
      {(shown) => shown}
    </Paged>
  );
}

interface TurnProps {
  turn: ModelSpan;
  reading: SpanReading;
  turns: ModelSpan[];
  toolNames: ReadonlyMap<string, string>;
}

function Turn({ turn, reading: { role, label, status }, turns, toolNames }: TurnProps): ReactNode {
  const index = turns.indexOf(turn);
  const isAside = !isConversation(role);
  const startsAfresh = !isAside && !turn.data.continues && index > 0;
  const messages = <Messages messages={turn.data.messages} toolNames={toolNames} />;
  return (
    <li className={cn("divide-y rounded-lg border", isAside && "border-dashed border-line-strong")}>
      <div className="space-y-0.5 rounded-t-lg bg-subtle px-3 py-2">
        <div className="flex items-baseline justify-between gap-4">
          <h3 className="shrink-0 font-medium">{label}</h3>
          <Facts className="justify-end gap-x-4">
            <TurnFacts turn={turn} />
            <Fact label="Time">
              <Duration from={turn.started_at} to={turn.finished_at} />
            </Fact>
          </Facts>
        </div>
        <p className="text-xs text-ink-muted empty:hidden">
          {REQUEST_NOTES[role]}
          {startsAfresh && " The history starts afresh: the model saw only what follows."}
        </p>
      </div>
      {isAside ? (
        <Disclosure label="What the model was given" className="px-3 py-1.5 text-xs">
          <div className="mb-1.5 divide-y rounded-md border text-sm">{messages}</div>
        </Disclosure>
      ) : (
        messages
      )}
      <TurnOutcome turn={turn} status={status} />
      <OutputSchema turn={turn} />
      <SentRequest turns={turns} index={index} />
    </li>
  );
}

function Compressed({ span }: { span: SpanOf<"compression"> }): ReactNode {
  return (
    <li>
      <Callout tone={span.data.error ? "warning" : "info"} icon={FoldVertical} title="Compression">
        {describeCompression(span)}
      </Callout>
    </li>
  );
}
