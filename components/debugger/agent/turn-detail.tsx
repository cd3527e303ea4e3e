import type { ReactNode } from "react";
import { countOf } from "@/components/ui/format-number";
import { requestAt } from "@/lib/ai/agent/records";
import { PaneBody, PaneHeader, Section } from "../detail/pane";
import { useSpans } from "../queries";
import type { TurnNode } from "../trace/trace";
import { type ModelSpan, spansOf } from "./agent-step";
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

export function TurnDetail({ node }: { node: TurnNode }): ReactNode {
  const turns = spansOf(useSpans(node.run.id, node.step).data ?? [], "model");
  const turn = turns.find(({ id }) => id === node.span.id);
  return (
    <>
      <PaneHeader node={node} sort="Model request">
        {turn && <TurnFacts turn={turn} />}
      </PaneHeader>
      <PaneBody>
        <WithSpans node={node}>
          {() => turn && <Exchange node={node} turns={turns} turn={turn} />}
        </WithSpans>
      </PaneBody>
    </>
  );
}

interface ExchangeProps {
  node: TurnNode;
  turns: ModelSpan[];
  turn: ModelSpan;
}

function Exchange({ node: { role, status }, turns, turn }: ExchangeProps): ReactNode {
  const index = turns.indexOf(turn);
  const records = turns.map(({ data }) => data);
  const { messages, tools } = requestAt(records, index);
  const toolNames = toolNamesByCall(turns);
  const size = (
    <span className="text-xs text-ink-faint">
      {countOf(messages.length, "message")} · {countOf(tools.length, "tool")}
    </span>
  );
  return (
    <>
      {REQUEST_NOTES[role] && <p className="text-ink-muted">{REQUEST_NOTES[role]}</p>}
      <Section title="Reply">
        <div className="rounded-lg border">
          <TurnOutcome turn={turn} status={status} />
        </div>
      </Section>
      <Section title="Request" aside={size}>
        <div className="divide-y rounded-lg border">
          <SentRequest turns={turns} index={index} />
          <OutputSchema turn={turn} />
          <Messages messages={messages} toolNames={toolNames} />
        </div>
      </Section>
    </>
  );
}
