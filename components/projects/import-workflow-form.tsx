"use client";

import { type ReactNode, type SubmitEvent, useState } from "react";
import type { ActionResult } from "@/components/api";
import { Findings } from "@/components/impact/impact-panel";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { useAction } from "@/components/use-action";
import { type Limits, pastLimit } from "@/lib/core/limits";
import type {
  FileProblem,
  ImportReport,
  ImportRequest,
  WorkflowFile,
} from "@/lib/features/transfer/shapes";
import { counted } from "@/lib/features/transfer/wording";
import { FileDrop } from "./file-drop";
import { ImportPreview, ImportRefusal } from "./import-preview";

export interface Importing {
  importFiles: (request: ImportRequest) => Promise<ActionResult<ImportReport>>;
  onImported: (report: ImportReport) => void;
}

interface Preview {
  files: WorkflowFile[];
  report: ImportReport;
}

export function ImportWorkflowForm({
  limits,
  ...importing
}: Importing & { limits: Limits }): ReactNode {
  const [preview, setPreview] = useState<Preview | null>(null);
  const reading = useAction(read, setPreview);

  async function read(picked: File[]): Promise<ActionResult<Preview>> {
    if (picked.reduce((sum, { size }) => sum + size, 0) > limits.payloadBytes) {
      return refusal(`The import ${pastLimit(limits, "payloadBytes")}`);
    }
    const given = await Promise.all(
      picked.map(async (it) => ({ name: it.name, bytes: new Uint8Array(await it.arrayBuffer()) })),
    ).catch(() => null);
    if (!given) return refusal("That could not be read. Choose files or a zip, not a folder.");
    // The tables of the text encodings are large, so they load only for an import.
    const { unpack } = await import("@/lib/features/transfer/unpack");
    const { files, faults } = unpack(given, limits);
    if (faults.length > 0) return refusal("A file could not be read.", faults);
    if (files.length === 0) return refusal("There is no JSON or YAML file in that zip.");
    const result = await importing.importFiles({ files, dry_run: true, allow_problems: true });
    return result.ok ? { ok: true, value: { files, report: result.value } } : result;
  }

  if (preview) return <ApplyForm {...preview} {...importing} onBack={() => setPreview(null)} />;
  return (
    <div className="flex flex-col gap-3">
      <FileDrop
        multiple
        label="Workflow files"
        prompt="Drop files here, or click to choose them"
        hint="Each YAML or JSON file, also in a zip, creates a workflow or replaces the draft with its slug."
        accept=".json,.yaml,.yml,.zip"
        pending={reading.pending}
        onPick={reading.run}
      />
      {reading.error && <ImportRefusal {...reading.error} />}
    </div>
  );
}

function ApplyForm(props: Preview & Importing & { onBack: () => void }): ReactNode {
  const { files, report, importFiles, onImported, onBack } = props;
  const [publish, setPublish] = useState(false);
  const applying = useAction(importFiles, onImported);
  const canPublish =
    report.problems.length === 0 && report.missing.every(({ kind }) => kind === "variable");
  const changes = report.workflows.filter(({ change }) => change !== "unchanged").length;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (publish || changes > 0) applying.run({ files, publish, allow_problems: true });
  }

  return (
    <form onSubmit={submit} className="*:not-first:mt-3">
      <ImportPreview {...report} />
      <Field
        inline
        label="Publish them too"
        hint={
          canPublish
            ? "The tests run first. New webhooks and schedules arrive switched off."
            : "They can come in as drafts, to be published once the above is put right."
        }
      >
        <Checkbox checked={publish} onCheckedChange={setPublish} disabled={!canPublish} />
      </Field>
      {publish && report.impact && (
        <section aria-label="Impact" className="space-y-2 text-sm">
          <Findings impact={report.impact} />
        </section>
      )}
      {applying.error && <ImportRefusal {...applying.error} />}
      <DialogFooter>
        {publish && applying.error?.code === "tests_failed" && (
          <Button
            className="mr-auto text-danger"
            onClick={() => applying.run({ files, publish, force: true })}
          >
            Publish anyway
          </Button>
        )}
        <Button onClick={onBack}>Back</Button>
        <Button
          type="submit"
          variant="primary"
          loading={applying.pending}
          disabled={!publish && changes === 0}
        >
          {publish
            ? "Import and publish"
            : changes > 0
              ? `Import ${counted(changes, "draft")}`
              : "Nothing to import"}
        </Button>
      </DialogFooter>
    </form>
  );
}

function refusal(message: string, problems?: FileProblem[]): ActionResult<never> {
  return { ok: false, error: { code: "unreadable_file", message, problems } };
}
