import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { countOf } from "@/components/ui/format-number";
import { NotLoaded } from "@/components/ui/load-error";
import type { AnswerValue, Evidence } from "@/lib/features/evidence/views";
import { Absent, Section } from "../detail/pane";
import type { EvidenceProps } from "./evidence-fact";
import { ChosenValue, MarkedAnswer } from "./marked-answer";
import { useEvidence } from "./use-evidence";
import { ValueSources } from "./value-sources";

export function EvidenceTab({ node, onTab }: EvidenceProps): ReactNode {
  const { data, error, refetch } = useEvidence(node);
  const [picked, choose] = useState<AnswerValue>();
  if (!data) return <NotLoaded noun="evidence" query={{ error, refetch }} />;
  const values = data.answer.flatMap((part) => part.values);
  const chosen =
    values.find((it) => it === picked) ?? values.find((it) => it.found_in === 0) ?? values[0];
  return (
    <>
      {data.gaps.map(({ code, message }) => (
        <Callout key={code} tone="info">
          {message}
        </Callout>
      ))}
      {data.answer.length > 0 && (
        <Section title="Answer" aside={<Tally {...data} />}>
          <p className="text-xs text-ink-muted">
            Choose a number, date or id to see what contains it. This is a text match: a match does
            not prove the answer right, and a sum that the model worked out is flagged too.
          </p>
          {/* A long answer scrolls by itself, so that the sources stay in sight. */}
          <div
            role="group"
            aria-label="Marked text"
            tabIndex={0}
            className="max-h-[40vh] overflow-y-auto"
          >
            <ChosenValue value={{ chosen, choose }}>
              <MarkedAnswer parts={data.answer} />
            </ChosenValue>
          </div>
        </Section>
      )}
      <div aria-live="polite">
        {chosen && <ValueSources value={chosen} node={node} onTab={onTab} />}
        {!chosen && data.gaps.length === 0 && (
          <Absent>The answer has no numbers, dates or ids to look for.</Absent>
        )}
      </div>
    </>
  );
}

function Tally({ total, unsupported }: Evidence): ReactNode {
  if (total === 0) return null;
  return (
    <Badge tone={unsupported > 0 ? "warning" : "success"}>
      {total - unsupported} of {countOf(total, "value")} found
    </Badge>
  );
}
