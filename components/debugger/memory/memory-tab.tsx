import type { ReactNode } from "react";
import { isFinal } from "@/lib/core/run";
import { spansOf } from "../agent/agent-step";
import { WithSpans, type SpansProps } from "../agent/with-spans";
import { Absent, Figure, Figures, Section } from "../detail/pane";
import type { StepNode } from "../trace/trace";
import { MemoryPass } from "./memory-pass";
import { MemoryRead } from "./memory-read";
import { ProviderExchange } from "./provider-exchange";

export function MemoryTab({ node }: { node: StepNode }): ReactNode {
  return <WithSpans node={node}>{(spans) => <Memory node={node} spans={spans} />}</WithSpans>;
}

function Memory({ node: { run, step }, spans }: SpansProps): ReactNode {
  const read = spansOf(spans, "memory")[0]?.data;
  const [pass] = spansOf(spans, "memory_pass");
  if (!read) {
    return (
      <Absent>
        {isFinal(step.status)
          ? "The step ended without reading its memory."
          : "The step has not read its memory yet."}
      </Absent>
    );
  }
  const episodes = read.injected.filter(({ kind }) => kind === "episode").length;
  const outcome = pass && isFinal(pass.status) ? pass.data : null;
  return (
    <>
      <MemoryRead run={run} read={read}>
        <Figures>
          <Figure label="Entries injected">{read.injected.length - episodes}</Figure>
          <Figure label="Episodes injected">{episodes}</Figure>
          <Figure label="Withheld">{read.withheld.length}</Figure>
          <Figure label="Written">{outcome?.written.length ?? "–"}</Figure>
          <Figure label="Blocked">{outcome?.blocked.length ?? "–"}</Figure>
        </Figures>
      </MemoryRead>
      {pass && <MemoryPass span={pass} />}
      {!pass && read.address && (
        <Section title="Written">
          <Absent>{whyNoPass(step.status)}</Absent>
        </Section>
      )}
      {spansOf(spans, "provider").map((span) => (
        <ProviderExchange key={span.id} span={span} />
      ))}
    </>
  );
}

function whyNoPass(status: string): string {
  // In any other run, a step that has a memory plans its pass before it succeeds.
  if (status === "succeeded") return "Nothing. A replay or a test never writes memory.";
  return isFinal(status)
    ? "Nothing. Memory is written only after a step that succeeds."
    : "Nothing yet. Memory is written after the step has succeeded, except in a replay or a test.";
}
