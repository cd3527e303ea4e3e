import { History } from "lucide-react";
import { useRouter } from "next/navigation";
import { createContext, type FormEvent, type ReactNode, use, useState } from "react";
import { compareAddress } from "@/components/addresses";
import { once } from "@/components/idempotency";
import { kindOf } from "@/components/node-kinds";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { useAction } from "@/components/use-action";
import { isFinal } from "@/lib/core/run";
import { replayRunAction } from "@/lib/server/actions/runs";
import type { RunNode, StepNode, TraceNode } from "../trace/trace";

interface Replayable {
  root: RunNode;
  /** Its workflow still exists. */
  hasDraft: boolean;
}

/** The run on the page. Null for a test's, which is run again from the editor. */
export const Replaying = createContext<Replayable | null>(null);

function isStart(node: TraceNode): node is StepNode {
  return (
    node.kind === "step" && node.status !== "skipped" && kindOf(node.step.type).role !== "start"
  );
}

/** Nothing while the run goes on, or for a step that a replay cannot start from. */
export function ReplayButton({ from }: { from?: StepNode }): ReactNode {
  const replayable = use(Replaying);
  if (!replayable || !isFinal(replayable.root.status)) return null;
  if (from && !(isStart(from) && replayable.root.children.includes(from))) return null;
  return (
    <Dialog
      trigger={
        <Button size="sm">
          <History aria-hidden />
          {from ? "Replay from here" : "Replay"}
        </Button>
      }
      title="Replay this run"
      description="A new run starts with the same input, and this one stays as it is. Approvals are asked again, and no memory is written."
    >
      <ReplayForm {...replayable} firstStep={from?.step.id ?? ""} />
    </Dialog>
  );
}

function ReplayForm(props: Replayable & { firstStep: string }): ReactNode {
  const { root, hasDraft, firstStep } = props;
  const { run } = root;
  const router = useRouter();
  const [from, setFrom] = useState(firstStep);
  const [version, setVersion] = useState<"same" | "draft">("same");
  const [calls, setCalls] = useState<"recorded" | "live">("recorded");
  const action = useAction(once("replay", replayRunAction), (id) =>
    router.push(compareAddress(run.project_id, id, run.id)),
  );
  const live = calls === "live";

  function submit(event: FormEvent): void {
    event.preventDefault();
    action.run(run.id, { ...(from && { from_step_id: from }), draft: version === "draft", live });
  }

  const steps = root.children.filter(isStart);
  return (
    <form onSubmit={submit} className="space-y-4">
      <Field label="Start from" hint={from && "Steps that do not follow it keep their outputs."}>
        <Select
          value={from}
          onValueChange={setFrom}
          options={[
            { value: "", label: "The beginning" },
            ...steps.map(({ step, label }) => ({ value: step.id, label })),
          ]}
        />
      </Field>
      <Field label="Run on">
        <Select
          value={version}
          onValueChange={setVersion}
          options={[
            {
              value: "same",
              label:
                run.version === null ? "The draft as it was" : `The same version, v${run.version}`,
            },
            { value: "draft", label: "The current draft", disabled: !hasDraft },
          ]}
        />
      </Field>
      <Field
        label="Outside calls"
        hint={
          !live &&
          "A call that was made before gets its recorded result. Any other call that could write is refused."
        }
      >
        <Select
          value={calls}
          onValueChange={setCalls}
          options={[
            { value: "recorded", label: "Recorded results" },
            { value: "live", label: "Live" },
          ]}
        />
      </Field>
      {live && (
        <Callout tone="warning" title="Every call is made for real">
          What this run filed, sent or paid will be filed, sent or paid again.
        </Callout>
      )}
      {action.error && (
        <Callout
          tone="danger"
          title={`The replay ${action.error.code === "unreachable" ? "may not have started" : "did not start"}`}
        >
          {action.error.message}
          {action.error.problems?.slice(1).map(({ message }, index) => (
            <p key={index} className="mt-1 text-xs">
              {message}
            </p>
          ))}
        </Callout>
      )}
      <DialogFooter>
        <DialogCancel />
        <Button type="submit" variant={live ? "danger" : "primary"} loading={action.pending}>
          {live ? "Replay live" : "Replay"}
        </Button>
      </DialogFooter>
    </form>
  );
}
