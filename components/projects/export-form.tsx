"use client";

import { strToU8, zipSync } from "fflate";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { useQuery } from "@tanstack/react-query";
import { FileText } from "lucide-react";
import { reads } from "@/components/queries";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { DialogCancel, DialogFooter } from "@/components/ui/dialog";
import { saveFile } from "@/components/ui/download-button";
import { optionsOf } from "@/components/editor/forms/options";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Skeleton } from "@/components/ui/skeleton";
import type { Export, FileFormat, WorkflowFile } from "@/lib/features/transfer/shapes";
import { counted } from "@/lib/features/transfer/wording";
import type { WorkflowSummary } from "@/lib/projects/views";

const FORMATS = optionsOf({ yaml: "YAML", json: "JSON" });

interface ExportFormProps {
  projectId: string;
  /** Null for the whole project. */
  workflow: WorkflowSummary | null;
  onDone: () => void;
}

export function ExportForm({ projectId, workflow, onDone }: ExportFormProps): ReactNode {
  const [source, setSource] = useState<"draft" | "published">("draft");
  const [format, setFormat] = useState<FileFormat>("yaml");
  const query = new URLSearchParams({ source, format, ...(workflow && { workflow: workflow.id }) });
  const address = `/projects/${projectId}/export?${query}`;
  const { data, error } = useQuery({
    queryKey: [address],
    queryFn: reads<Export>(address),
    // What was read for an earlier dialog may be of older drafts.
    gcTime: 0,
  });
  const files = data?.files ?? [];
  const sources = [
    { value: "draft", label: "Drafts" },
    { value: "published", label: "Published", disabled: workflow?.published_version === null },
  ] as const;

  function download(event: SubmitEvent): void {
    event.preventDefault();
    const [only, other] = files;
    if (workflow && only && !other) saveFile(only.name, only.text);
    else saveFile(`${workflow?.slug ?? "workflows"}.zip`, zipOf(files));
    onDone();
  }

  return (
    <form onSubmit={download}>
      <div className="mb-3 flex flex-wrap justify-between gap-2">
        <SegmentedControl
          label="Versions"
          value={source}
          onValueChange={setSource}
          options={sources}
        />
        <SegmentedControl
          label="Format"
          value={format}
          onValueChange={setFormat}
          options={FORMATS}
        />
      </div>
      {error ? (
        <Callout tone="danger">{error.message}</Callout>
      ) : data ? (
        <ExportedFiles {...data} />
      ) : (
        <Skeleton className="h-44" />
      )}
      <DialogFooter>
        <DialogCancel />
        <Button type="submit" variant="primary" disabled={files.length === 0}>
          {files.length > 0 ? `Download ${counted(files.length, "file")}` : "Download"}
        </Button>
      </DialogFooter>
    </form>
  );
}

function ExportedFiles({ files, warnings }: Export): ReactNode {
  return (
    <ul
      aria-label="Files"
      tabIndex={0}
      className="h-44 overflow-y-auto rounded-lg border px-3 py-1.5"
    >
      {warnings.map(({ message }) => (
        <li key={message} className="py-1 text-xs wrap-anywhere text-warning">
          {message}
        </li>
      ))}
      {files.map(({ name }) => (
        <li key={name} className="flex h-6 items-center gap-2">
          <FileText aria-hidden className="size-3.5 shrink-0 text-ink-faint" />
          <span className="truncate font-mono text-xs">{name}</span>
        </li>
      ))}
    </ul>
  );
}

function zipOf(files: WorkflowFile[]): Uint8Array<ArrayBuffer> {
  const entries = files.map(({ name, text }) => [name, strToU8(text)] as const);
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}
