import { useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { evaluationsAddress } from "@/components/addresses";
import { once } from "@/components/idempotency";
import { readsList } from "@/components/queries";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog } from "@/components/ui/dialog";
import { DialogForm } from "@/components/ui/dialog-form";
import { Field } from "@/components/ui/field";
import { NotLoaded } from "@/components/ui/load-error";
import { Select } from "@/components/ui/select";
import { useAction } from "@/components/use-action";
import type { SetView } from "@/lib/features/evaluations/views";
import type { ConnectionView } from "@/lib/projects/settings-views";
import { startEvaluationAction } from "@/lib/server/actions/evaluations";
import { useWorkflows } from "./queries";

export function RunButton({ set }: { set: SetView }): ReactNode {
  const trigger = (
    <Button variant="primary" disabled={set.cases === set.withheld_cases}>
      <Play aria-hidden />
      Run evaluation
    </Button>
  );
  return (
    <Dialog
      trigger={trigger}
      size="md"
      title="Run evaluation"
      description="Each case is asked once. Model requests and reads are real, and nothing is written outside."
    >
      <RunForm set={set} />
    </Dialog>
  );
}

function RunForm({ set: { id, project_id: projectId } }: { set: SetView }): ReactNode {
  const router = useRouter();
  const [drafts, setDrafts] = useState<string[]>([]);
  const [connection, setConnection] = useState("");
  const [judge, setJudge] = useState("");
  const { data: connections = [] } = useQuery({
    queryKey: ["evaluated connections", projectId],
    queryFn: readsList<ConnectionView>(`/projects/${projectId}/llm-configs`),
  });
  const models = connections
    .filter(({ kind }) => kind === "chat")
    .map(({ id, name }) => ({ value: id, label: name }));
  const starting = useAction(once("evaluation", startEvaluationAction), (started) =>
    router.push(evaluationsAddress(projectId, id, started)),
  );
  return (
    <DialogForm
      submitLabel="Start"
      onSubmit={() =>
        starting.run(id, { drafts, connection: connection || null, judge: judge || null })
      }
      pending={starting.pending}
      error={starting.error?.message}
    >
      <DraftChoice projectId={projectId} chosen={drafts} onChange={setDrafts} />
      <Field label="Connection">
        <Select
          value={connection}
          onValueChange={setConnection}
          options={[{ value: "", label: "As the workflows say" }, ...models]}
        />
      </Field>
      <Field label="Judge" hint="Asked only about cases that have a rubric.">
        <Select
          value={judge}
          onValueChange={setJudge}
          options={[{ value: "", label: "The default connection" }, ...models]}
        />
      </Field>
    </DialogForm>
  );
}

interface DraftChoiceProps {
  projectId: string;
  chosen: string[];
  onChange: (ids: string[]) => void;
}

function DraftChoice({ projectId, chosen, onChange }: DraftChoiceProps): ReactNode {
  const workflows = useWorkflows(projectId);
  if (!workflows.data) return <NotLoaded noun="drafts" query={workflows} />;
  const drafts = workflows.data
    .filter((workflow) => workflow.has_unpublished_changes)
    .sort((one, other) => other.updated_at.localeCompare(one.updated_at));
  return (
    <fieldset className="min-w-0">
      <legend className="font-medium">Drafts to try</legend>
      <p className="mb-2 text-xs text-ink-faint">
        {drafts.length > 0
          ? "Those that you tick are offered as if they were published. With none, it runs what is published."
          : "No workflow has unpublished changes, so it runs what is published."}
      </p>
      <div className="-m-1 flex max-h-48 flex-col gap-2 overflow-y-auto p-1">
        {drafts.map(({ id, name, published_version }) => (
          <Field
            key={id}
            inline
            label={name}
            action={published_version === null && <Badge>Not published</Badge>}
          >
            <Checkbox
              checked={chosen.includes(id)}
              onCheckedChange={(on) =>
                onChange(on ? [...chosen, id] : chosen.filter((it) => it !== id))
              }
            />
          </Field>
        ))}
      </div>
    </fieldset>
  );
}
