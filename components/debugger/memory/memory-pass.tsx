import type { ReactNode } from "react";
import { MemoryItem, MemoryItems } from "@/components/memory/memory-item";
import { WITHHELD_NOTES } from "@/components/memory/withholding";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { countOf } from "@/components/ui/format-number";
import { Spinner } from "@/components/ui/spinner";
import type { BlockedReason, PassData } from "@/lib/ai/memory/records";
import { isFinal } from "@/lib/core/run";
import type { SpanOf } from "../agent/agent-step";
import { ErrorNotice } from "../detail/notices";
import { Absent, Count, Section } from "../detail/pane";

const BLOCKED_NOTES: Record<BlockedReason, string> = {
  "no successful capability call": "A fact is kept only from a run in which a call succeeded.",
  "not in a result":
    "A fact is kept only if one result holds all its numbers and names, and most of its words.",
  "not in the user's words":
    "A preference or a correction is kept only if the user's message holds all its numbers and names, and most of its words.",
  "only asked about": "The user's message has these words only in a question.",
  "already remembered": "A repeat is not stored twice.",
  "unknown kind": "An entry is a preference, a correction or a fact.",
  empty: "It had no content.",
  "too many at once": "The model proposed more entries than one pass may write.",
};

export function MemoryPass({ span: { status, data } }: { span: SpanOf<"memory_pass"> }): ReactNode {
  if (!isFinal(status)) {
    return (
      <Section title="Written">
        <Absent>
          <Spinner className="mr-2 inline size-3.5" />
          The memory pass is pending. It follows the run, and does not delay the answer.
        </Absent>
      </Section>
    );
  }
  if (status === "cancelled") {
    return (
      <Section title="Written">
        <Callout title="The memory pass was voided">
          Nothing was written{data.voided && `, because ${data.voided}`}.
        </Callout>
      </Section>
    );
  }
  return (
    <>
      <Written pass={data} />
      <Blocked pass={data} />
      <WrittenEpisode pass={data} />
    </>
  );
}

function Written({ pass: { written, error, evicted } }: { pass: PassData }): ReactNode {
  return (
    <Section title="Written" aside={<Count of={written} />}>
      <ErrorNotice error={error} status="warning" />
      {written.length === 0 && (
        <Absent>
          {error
            ? "The memory pass failed, so it wrote no entry. The run's answer is unaffected."
            : "No new entry."}
        </Absent>
      )}
      <MemoryItems label="Written">
        {written.map((item) => (
          <MemoryItem key={item.id} item={item} note={<Provenance entry={item} />} />
        ))}
      </MemoryItems>
      {evicted > 0 && (
        <p className="text-xs text-ink-muted">
          Dropped to stay within the caps: {countOf(evicted, "older item")}.
        </p>
      )}
    </Section>
  );
}

function Provenance({ entry }: { entry: PassData["written"][number] }): ReactNode {
  const { source, replaced } = entry;
  return (
    <>
      {source && (
        <span className="block">
          {source.tool_name ? `From the result of ${source.tool_name}` : "From the user's words"}:{" "}
          <q>{source.text}</q>
        </span>
      )}
      {replaced !== null && (
        <span className="block">
          Replaces <del>{replaced}</del>
        </span>
      )}
    </>
  );
}

function Blocked({ pass: { blocked } }: { pass: PassData }): ReactNode {
  if (blocked.length === 0) return null;
  return (
    <Section title="Blocked" aside={<Count of={blocked} />}>
      <MemoryItems label="Blocked">
        {blocked.map((item, index) => (
          <MemoryItem
            key={index}
            item={item}
            mark={<Badge tone="warning">{item.reason}</Badge>}
            note={BLOCKED_NOTES[item.reason]}
          />
        ))}
      </MemoryItems>
    </Section>
  );
}

function WrittenEpisode({ pass: { episode } }: { pass: PassData }): ReactNode {
  if (!episode) return null;
  const note = episode.capabilities.length === 0 && WITHHELD_NOTES["nothing was called"];
  return (
    <Section title="Episode">
      <MemoryItems label="Episode">
        <MemoryItem item={episode} note={note} />
      </MemoryItems>
    </Section>
  );
}
