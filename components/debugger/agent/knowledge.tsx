import type { ReactNode } from "react";
import { HitList } from "@/components/knowledge/hit-list";
import { Badge } from "@/components/ui/badge";
import type { KnowledgeSpanData } from "@/lib/ai/agent/knowledge/records";
import { listOf, objectOf, textOf } from "@/lib/core/json";
import { Section } from "../detail/pane";
import type { OpenStep } from "../trace/trace";
import { agentInput, spansOf } from "./agent-step";
import { WithSpans } from "./with-spans";

const REASONS = {
  disabled: "switched off on the node",
  not_permitted: "not open to this user",
  empty: "has no passages",
};

/** The collections that an agent could search, and each of its searches. */
export function Knowledge({ node }: { node: OpenStep }): ReactNode {
  const { collections_visible = [], collections_skipped = [] } = agentInput(node.step) ?? {};
  return (
    <>
      <Section title="Collections">
        <ul className="flex flex-wrap gap-1.5">
          {[...collections_visible, ...collections_skipped].map((it) => (
            <li key={it.id}>
              <Badge tone={"reason" in it ? "neutral" : "success"}>
                {it.name}: {"reason" in it ? REASONS[it.reason] : "offered"}
              </Badge>
            </li>
          ))}
        </ul>
      </Section>
      <WithSpans node={node}>
        {(spans) =>
          spansOf(spans, "knowledge").map(({ id, data }, index) => (
            <Section key={id} title={`Search ${index + 1}`}>
              <KnowledgeSearch search={data} />
            </Section>
          ))
        }
      </WithSpans>
    </>
  );
}

type Search = Pick<KnowledgeSpanData, "query" | "passages"> & Partial<KnowledgeSpanData>;

export function KnowledgeSearch({
  search: { call_id, query, around, passages, error },
}: {
  search: Search;
}): ReactNode {
  return (
    <div className="space-y-2">
      <p className="wrap-anywhere">
        {around ? `Read on around passage ${around}.` : `Query: “${query}”`}
      </p>
      {call_id === null && (
        <p className="text-ink-muted">
          The model did not search. These have nearly every word of the request, so it was given
          them.
        </p>
      )}
      {error ? <p className="text-warning">{error}</p> : <HitList hits={passages} />}
    </div>
  );
}

/** The same for a Knowledge node. */
export function NodeHits({ node: { step } }: { node: OpenStep }): ReactNode {
  const passages = listOf(objectOf(step.output).passages) as Search["passages"];
  return <KnowledgeSearch search={{ query: textOf(objectOf(step.input).query), passages }} />;
}
