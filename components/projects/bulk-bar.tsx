import { type ReactNode, useState } from "react";
import type { ActionResult } from "@/components/api";
import { counted } from "@/components/editor/document/wording";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { NamesInput } from "@/components/ui/names-input";
import { toast } from "@/components/ui/toast";
import { useAction } from "@/components/use-action";
import type { BulkResult, WorkflowSummary } from "@/lib/projects/views";

type Change = (body: object) => Promise<ActionResult<{ data: BulkResult[] }>>;

interface BulkBarProps {
  chosen: WorkflowSummary[];
  knownTags: string[];
  change: Change;
  onClear: () => void;
}

export function BulkBar({ onClear, ...props }: BulkBarProps): ReactNode {
  // The dialog keeps its own list, as a change may take workflows out of the filter.
  const [task, setTask] = useState<{ verb: "Tag" | "Publish"; chosen: WorkflowSummary[] } | null>(
    null,
  );
  const { chosen } = props;
  return (
    <>
      {chosen.length > 0 && (
        <div className="sticky bottom-4 z-1 mx-auto mt-3 flex w-fit items-center gap-2 card px-3 py-2 shadow-overlay">
          <p role="status" className="mr-2 font-medium">
            {chosen.length} selected
          </p>
          <Button onClick={() => setTask({ verb: "Tag", chosen })}>Tag</Button>
          <Button onClick={() => setTask({ verb: "Publish", chosen })}>Publish</Button>
          <Button variant="ghost" onClick={onClear}>
            Clear
          </Button>
        </div>
      )}
      {task && <BulkDialog {...props} {...task} onClose={() => setTask(null)} />}
    </>
  );
}

interface BulkDialogProps extends Omit<BulkBarProps, "onClear"> {
  verb: "Tag" | "Publish";
  onClose: () => void;
}

function BulkDialog({ verb, chosen, knownTags, change, onClose }: BulkDialogProps): ReactNode {
  const [added, setAdded] = useState<string[]>([]);
  const [removed, setRemoved] = useState<string[]>([]);
  const [refused, setRefused] = useState<BulkResult[]>([]);
  const publish = verb === "Publish";
  const title = `${verb} ${counted(chosen.length, "workflow")}`;
  const changing = useAction(change, ({ data }) => {
    const failures = data.filter(({ error }) => error);
    const done = data.length - failures.length;
    setRefused(failures);
    if (done > 0)
      toast.success(`${publish ? "Published" : "Tagged"} ${counted(done, "workflow")}.`);
    if (failures.length === 0) onClose();
  });
  const body = {
    workflows: chosen.map(({ id }) => id),
    add_tags: added,
    remove_tags: removed,
    publish,
  };
  const description = publish
    ? "Each draft goes live as it is now. One that has problems or fails its tests is left as it was."
    : "This changes the drafts. Agents and members see the tags once you publish.";

  return (
    <Dialog open onOpenChange={onClose} size="md" title={title} description={description}>
      <div className="flex flex-col gap-4">
        {!publish && (
          <>
            <Field label="Tags to add">
              <NamesInput value={added} onChange={setAdded} known={knownTags} />
            </Field>
            <Field label="Tags to remove">
              <NamesInput
                value={removed}
                onChange={setRemoved}
                known={chosen.flatMap((it) => it.tags)}
              />
            </Field>
          </>
        )}
        {changing.error && <Callout tone="danger">{changing.error.message}</Callout>}
        {refused.length > 0 && (
          <Callout
            tone="danger"
            title={`${counted(refused.length, "workflow")} could not be changed`}
          >
            {refused.map(({ workflow, error }) => (
              <span key={workflow} className="block">
                {chosen.find(({ id }) => id === workflow)?.name}: {error?.message}
              </span>
            ))}
          </Callout>
        )}
        <DialogFooter className="mt-0">
          <DialogCancel />
          <Button
            variant="primary"
            disabled={!publish && added.length + removed.length === 0}
            loading={changing.pending}
            onClick={() => changing.run(body)}
          >
            {title}
          </Button>
        </DialogFooter>
      </div>
    </Dialog>
  );
}
