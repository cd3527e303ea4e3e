"use client";

import { FileUp } from "lucide-react";
import { type ChangeEvent, type ReactNode, useState } from "react";
import type { ActionResult } from "@/components/api";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { Spinner } from "@/components/ui/spinner";
import { useAction } from "@/components/use-action";
import { type Limits, pastLimit } from "@/lib/contract/limits";

interface ImportWorkflowFormProps {
  limits: Limits;
  create: (text: string) => Promise<ActionResult<string>>;
  onCreated: (id: string) => void;
}

export function ImportWorkflowForm({
  limits,
  create,
  onCreated,
}: ImportWorkflowFormProps): ReactNode {
  const [fileName, setFileName] = useState("");
  const [dragging, setDragging] = useState(false);
  const importing = useAction(importFile, onCreated);

  async function importFile(file: File): Promise<ActionResult<string>> {
    if (file.size > limits.documentBytes)
      return refusal(`The file ${pastLimit(limits, "documentBytes")}`);
    const text = await readText(file);
    return text === null
      ? refusal("The file could not be read as text. Save it as UTF-8.")
      : create(text);
  }

  function pick({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.[0];
    // So that the same file can be picked again once it is mended.
    target.value = "";
    if (!file || importing.pending) return;
    setFileName(file.name);
    importing.run(file);
  }

  return (
    <div className="flex flex-col gap-3">
      <div
        className={cn(
          "relative flex flex-col items-center gap-1 rounded-lg border border-dashed border-line-strong px-4 py-9 text-center outline-accent-ink hover:bg-subtle has-focus-visible:outline-2",
          dragging && "border-accent-ink bg-accent-soft",
        )}
      >
        {importing.pending ? (
          <Spinner label="Importing" className="mb-1 size-5" />
        ) : (
          <FileUp aria-hidden className="mb-1 size-5 text-ink-faint" />
        )}
        <p className="font-medium">Drop a file here, or click to choose one</p>
        <p className="text-xs text-ink-faint">JSON or YAML</p>
        <input
          type="file"
          aria-label="Workflow file"
          accept=".json,.yaml,.yml"
          className="absolute inset-0 size-full cursor-pointer opacity-0"
          onChange={pick}
          onDragEnter={() => setDragging(true)}
          onDragLeave={() => setDragging(false)}
          onDrop={() => setDragging(false)}
        />
      </div>
      {importing.error && (
        <Callout tone="danger" title={`${fileName} was not imported`}>
          {importing.error.message}
        </Callout>
      )}
    </div>
  );
}

/** Null rather than text with its letters garbled. Windows tools often write UTF-16. */
async function readText(file: File): Promise<string | null> {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

function refusal(message: string): ActionResult<never> {
  return { ok: false, error: { code: "unreadable_file", message } };
}
