import { ArrowUpRight, Pencil, Pin, PinOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { runAddress } from "@/components/addresses";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { JsonView } from "@/components/ui/json-view";
import { ButtonLink } from "@/components/ui/link";
import { StatusBadge } from "@/components/ui/status";
import type { StepView } from "@/lib/core/execution-views";
import { own } from "@/lib/core/json";
import type { Stub } from "@/lib/core/run";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { nodeName } from "../document/node-name";
import { StepOutput } from "../drawer/step-row";
import { useEditor } from "../editor-context";
import { Section } from "../fields/section";
import { hasOutput, stepOf, useLastRun } from "./last-run";
import { PinForm } from "./pin-form";
import { setPin, usePins } from "./use-pinned";

/** What the node was given and gave in the last run, and what is pinned in its place. */
export function NodeData({ node }: { node: DocumentNode }): ReactNode {
  const { projectId } = useEditor();
  const run = useLastRun();
  const step = stepOf(run, node.id);
  return (
    <>
      <PinSection node={node} step={step} />
      <Section title="Last run" aside={step && <StatusBadge status={step.status} />}>
        {step ? (
          <LastStep step={step} />
        ) : (
          <p className="text-ink-muted">
            {run
              ? "The last run had no step of this node."
              : "Its input and output show here after a run."}
          </p>
        )}
        {run && (
          <ButtonLink size="sm" className="self-start" href={runAddress(projectId, run.id)}>
            Open the run
            <ArrowUpRight />
          </ButtonLink>
        )}
      </Section>
    </>
  );
}

function LastStep({ step }: { step: StepView }): ReactNode {
  if (step.status === "skipped") return <StepOutput step={step} />;
  return (
    <>
      <div role="group" aria-label="Last input" className="space-y-1.5">
        <p className="font-medium">Input</p>
        <JsonView value={step.input} openDepth={2} />
      </div>
      <div role="group" aria-label="Last output" className="space-y-1.5">
        <p className="flex items-center gap-2 font-medium">
          Output
          {step.branch !== null && <Badge className="font-mono font-normal">{step.branch}</Badge>}
          {step.stubbed && <Badge>Was pinned</Badge>}
        </p>
        <StepOutput step={step} />
      </div>
    </>
  );
}

function PinSection({ node, step }: { node: DocumentNode; step: StepView | undefined }): ReactNode {
  const session = useEditor();
  const pin = usePins(({ pins }) => own(pins, node.id));
  const isKept = usePins((state) => state.isKept);
  const [isTyping, setTyping] = useState(false);
  const last = hasOutput(step) ? { output: step.output, branch: step.branch } : undefined;

  function change(next: Stub | null): void {
    setPin(session, node.id, next);
    setTyping(false);
  }

  const branch = pin?.branch && <Badge className="font-mono font-normal">{pin.branch}</Badge>;
  return (
    <Section title="Pinned output" aside={branch}>
      <p className="-mt-2 text-xs text-ink-faint">
        {pin ? "Test runs take this" : "Pin one, and test runs take it"} in place of running the
        node. It stays in this browser, and is never published.
      </p>
      {pin && <JsonView value={pin.output} openDepth={2} />}
      {pin && !isKept && (
        <Callout tone="warning">The browser has no room for the pins: a reload drops them.</Callout>
      )}
      <div className="flex gap-2">
        <Button
          size="sm"
          disabled={!pin && !last}
          onClick={() => change(pin ? null : (last ?? null))}
        >
          {pin ? <PinOff /> : <Pin />}
          {pin ? "Unpin" : "Pin the last output"}
        </Button>
        <Button size="sm" onClick={() => setTyping(true)}>
          <Pencil />
          {pin ? "Edit" : "Type one"}
        </Button>
      </div>
      <Dialog
        open={isTyping}
        onOpenChange={setTyping}
        size="md"
        title={`Pin the output of ${nodeName(node)}`}
      >
        <PinForm node={node} initial={pin ?? last} onPin={change} />
      </Dialog>
    </Section>
  );
}
