import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { JsonView } from "@/components/ui/json-view";
import { Duration } from "@/components/ui/time";
import { isFinal } from "@/lib/core/run";
import type { SpanOf } from "../agent/agent-step";
import { LongText } from "../detail/long-text";
import { ErrorNotice } from "../detail/notices";
import { Section } from "../detail/pane";
import { Fact, Facts } from "../facts";

export function ProviderExchange({ span }: { span: SpanOf<"provider"> }): ReactNode {
  const { url, request, status, context, cut, error } = span.data;
  const silence = isFinal(span.status) ? "None" : "Waiting…";
  return (
    <Section title={span.name === "report" ? "Provider report" : "Provider context"}>
      <div className="divide-y rounded-lg border *:px-3 *:py-2">
        <Facts>
          <Fact label="POST">
            <code>{url}</code>
          </Fact>
          <Fact label="Reply">{status ?? silence}</Fact>
          <Fact label="Time">
            <Duration from={span.started_at} to={span.finished_at} />
          </Fact>
        </Facts>
        {error && (
          <div>
            <ErrorNotice error={error} status="warning" />
          </div>
        )}
        {context !== null && (
          <div className="space-y-1">
            <p className="flex items-center gap-2 text-xs text-ink-faint">
              {context ? "Injected, as advice" : "The provider had nothing to add."}
              {cut && <Badge tone="warning">Cut to max_chars</Badge>}
            </p>
            {context && <LongText text={context} />}
          </div>
        )}
        <Disclosure label="Request as sent" className="text-xs">
          <JsonView value={request} />
        </Disclosure>
      </div>
    </Section>
  );
}
