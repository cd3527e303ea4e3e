import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import type { Snippet } from "@/lib/features/snippets/views";

export function SnippetCode({ label, code, note }: Omit<Snippet, "id">): ReactNode {
  return (
    <>
      <div className="relative rounded-lg border bg-subtle">
        <pre
          role="group"
          tabIndex={0}
          aria-label={`${label} snippet`}
          className="max-h-[50vh] overflow-auto rounded-lg p-3 pr-11 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap"
        >
          {code}
        </pre>
        <CopyButton text={code} label="Copy the snippet" className="absolute top-2 right-2" />
      </div>
      <p className="mt-2 text-xs/4.5 wrap-anywhere text-ink-muted">{note}</p>
    </>
  );
}
