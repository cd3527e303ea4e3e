import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Disclosure } from "@/components/ui/disclosure";
import { formatNumber } from "@/components/ui/format-number";
import { JsonView } from "@/components/ui/json-view";
import { Spinner } from "@/components/ui/spinner";
import { requestAt } from "@/lib/ai/agent/records";
import { isFinal } from "@/lib/core/run";
import { ErrorNotice } from "../detail/notices";
import { Fact, TokenFacts } from "../facts";
import type { SpanRole } from "../trace/span-roles";
import type { ModelSpan } from "./agent-step";
import { Reply } from "./messages";

/** Why a request that is no ordinary turn was made. */
export const REQUEST_NOTES: Partial<Record<SpanRole, string>> = {
  output: "Asks for the declared outputs, as JSON.",
  repair: "The last reply did not fit the declared outputs. This is the one chance to mend it.",
  summary:
    "A request of its own, beside the conversation, for the summary that replaces the history.",
  learning: "A request of its own, after the run, for what is worth remembering about the user.",
};

export function toolNamesByCall(turns: ModelSpan[]): Map<string, string> {
  const calls = turns.flatMap(({ data }) => data.reply?.tool_calls ?? []);
  return new Map(calls.map(({ id, name }) => [id, name]));
}

export function TurnFacts({ turn: { data } }: { turn: ModelSpan }): ReactNode {
  return (
    <>
      <Fact label="Model">
        <span title={`Connection: ${data.model.connection_name}`}>
          {data.model.offline ? "Offline planner" : data.model.model}
        </span>
      </Fact>
      {data.fallback && (
        <Fact label="Fallback">
          {data.model.connection_name}, in place of {data.fallback.from}
        </Fact>
      )}
      {data.usage && (
        <TokenFacts
          usage={{ ...data.usage, unpriced_requests: Number(data.usage.cost === null) }}
        />
      )}
      {data.cached_tokens && <Fact label="Cached">{formatNumber(data.cached_tokens)} in</Fact>}
    </>
  );
}

/** The reply, or why there is none. */
export function TurnOutcome({ turn, status }: { turn: ModelSpan; status: string }): ReactNode {
  const { data } = turn;
  if (data.reply) {
    return (
      <>
        {data.fallback?.cause && (
          <div className="px-3 py-2.5">
            <Callout tone="warning" title={`“${data.model.connection_name}” took over`}>
              {data.fallback.cause}
            </Callout>
          </div>
        )}
        <Reply message={data.reply} />
      </>
    );
  }
  return (
    <div className="px-3 py-2.5 text-ink-muted">
      <ErrorNotice error={data.error} status={status} />
      {!data.error && isFinal(turn.status) && <Badge>Stopped before the model replied</Badge>}
      {!isFinal(turn.status) && (
        <p className="flex items-center gap-2">
          <Spinner className="size-3.5" />
          Waiting for the model…
        </p>
      )}
    </div>
  );
}

export function OutputSchema({ turn: { data } }: { turn: ModelSpan }): ReactNode {
  if (!data.output) return null;
  return (
    <Disclosure label="Schema of the reply" className="px-3 py-1.5 text-xs">
      <JsonView value={data.output.schema} className="mb-1.5" />
    </Disclosure>
  );
}

interface SentRequestProps {
  turns: ModelSpan[];
  index: number;
}

export function SentRequest(props: SentRequestProps): ReactNode {
  return (
    <Disclosure label="Request as sent" className="px-3 py-1.5 text-xs">
      <RequestJson {...props} />
    </Disclosure>
  );
}

/** Mounted only while unfolded: putting together every request of a long loop is quadratic. */
function RequestJson({ turns, index }: SentRequestProps): ReactNode {
  const records = turns.map(({ data }) => data);
  const { messages, tools, output } = requestAt(records, index);
  const request = {
    model: records[index]?.model.model,
    messages,
    tools,
    ...(output && { output }),
  };
  return <JsonView value={request} className="mb-1.5" />;
}
