import { type ReactNode, useState } from "react";
import type { ActionResult } from "@/components/api";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Checkbox } from "@/components/ui/checkbox";
import { DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { SearchInput } from "@/components/ui/input";
import { useAction } from "@/components/use-action";
import type { Choices, ServiceReport } from "@/lib/features/imports/shapes";
import { counted } from "@/lib/features/transfer/wording";
import { ImportedRow, ImportRefusal } from "./import-preview";

const MOST_LINES = 5;
const ORDER = ["updated", "created", "unchanged"];

interface OperationPickerProps {
  /** Of a dry run of all operations. */
  report: ServiceReport;
  send: (choices: Partial<Choices>) => Promise<ActionResult<ServiceReport>>;
  onImported: (report: ServiceReport) => void;
  onBack: () => void;
}

export function OperationPicker({
  report,
  send,
  onImported,
  onBack,
}: OperationPickerProps): ReactNode {
  const { name, workflows, skipped, removed, warnings } = report;
  const [ticked, setTicked] = useState(
    () => new Set(workflows.filter((it) => it.change === "updated").map((it) => it.operation)),
  );
  const [search, setSearch] = useState("");
  const [publish, setPublish] = useState(false);
  const applying = useAction(send, onImported);
  const words = search.toLowerCase().split(/\s+/);
  const shown = workflows
    .filter((it) =>
      words.every((word) =>
        `${it.name} ${it.operation} ${it.tags.join(" ")}`.toLowerCase().includes(word),
      ),
    )
    .sort((a, b) => ORDER.indexOf(a.change) - ORDER.indexOf(b.change));
  const areAllTicked = shown.length > 0 && shown.every((it) => ticked.has(it.operation));

  function tick(operations: string[], isOn: boolean): void {
    const changed = new Set(operations);
    setTicked(
      new Set(isOn ? [...ticked, ...changed] : [...ticked].filter((it) => !changed.has(it))),
    );
  }

  return (
    <div className="*:not-first:mt-3">
      <Lines title="Look at this first" lines={warnings.map(({ message }) => message)} />
      <Lines
        title={`${counted(skipped.length, "operation")} cannot be imported`}
        lines={skipped.map((it) => `${it.operation}: ${it.reason}`)}
      />
      <Lines
        title={`${name} no longer offers these. Their workflows stay until you delete them`}
        lines={removed.map((it) => `${it.name} (${it.operation})`)}
      />
      <div className="flex gap-2">
        <SearchInput
          autoFocus
          label={`Search ${name}`}
          className="min-w-0 flex-1"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <Button
          disabled={shown.length === 0}
          onClick={() =>
            tick(
              shown.map((it) => it.operation),
              !areAllTicked,
            )
          }
        >
          {areAllTicked ? "Untick" : "Tick"} all {shown.length}
        </Button>
      </div>
      <ul
        aria-label="Operations"
        className="max-h-[45vh] divide-y overflow-y-auto rounded-lg border"
      >
        {shown.map((workflow) => (
          <ImportedRow key={workflow.operation} workflow={workflow} open={workflow === shown[0]}>
            <label className="flex min-w-0 flex-1 items-center gap-2.5">
              <Checkbox
                checked={ticked.has(workflow.operation)}
                onCheckedChange={(isOn) => tick([workflow.operation], isOn)}
              />
              <span className="min-w-0">
                <span className="block truncate font-medium">{workflow.name}</span>
                <span className="block truncate font-mono text-xs text-ink-faint">
                  {workflow.operation}
                </span>
              </span>
            </label>
            {workflow.needs_approval && <Badge>Needs approval</Badge>}
          </ImportedRow>
        ))}
        {shown.length === 0 && (
          <li className="px-3 py-6 text-center text-ink-muted">There is nothing to tick.</li>
        )}
      </ul>
      <Field
        inline
        label="Publish them too"
        hint="Super Agents can then call them. A call of one that writes waits for a person's approval."
      >
        <Checkbox checked={publish} onCheckedChange={setPublish} />
      </Field>
      {applying.error && <ImportRefusal {...applying.error} />}
      <DialogFooter>
        <Button onClick={onBack}>Back</Button>
        <Button
          variant="primary"
          loading={applying.pending}
          disabled={ticked.size === 0}
          onClick={() => applying.run({ operations: [...ticked], publish })}
        >
          {publish ? "Import and publish" : "Import"} {counted(ticked.size, "workflow")}
        </Button>
      </DialogFooter>
    </div>
  );
}

function Lines({ title, lines }: { title: string; lines: string[] }): ReactNode {
  if (lines.length === 0) return null;
  const scrolls = lines.length > MOST_LINES;
  return (
    <Callout tone="warning" title={title}>
      <ul
        aria-label={title}
        tabIndex={scrolls ? 0 : undefined}
        className={scrolls ? "max-h-28 space-y-1 overflow-y-auto" : "space-y-1"}
      >
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </Callout>
  );
}
