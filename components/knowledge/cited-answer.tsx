import { type ComponentProps, type ReactNode, useState } from "react";
import { isEmbedded } from "@/components/api";
import { Markdown } from "@/components/ui/markdown";
import type { Citation } from "@/lib/core/citation-views";
import { placeOf } from "@/lib/core/passage-place";
import { DocumentDialog, PassageDialog } from "./document-dialog";

type CitedAnswerProps = ComponentProps<typeof Markdown> & { citations: Citation[] };

/** An answer whose marks open their passages, with its sources under it. */
export function CitedAnswer({ citations, ...markdown }: CitedAnswerProps): ReactNode {
  const [open, setOpen] = useState<Citation>();
  if (citations.length === 0) return <Markdown {...markdown} />;
  const marks = citations.map((citation): [number, ReactNode] => [
    citation.n,
    <button
      key={citation.n}
      type="button"
      aria-label={`Source ${citation.n}: ${citation.path}`}
      className="mx-px rounded-sm bg-accent-soft px-1 text-xs font-medium text-accent-ink hover:underline"
      onClick={() => setOpen(citation)}
    >
      [{citation.n}]
    </button>,
  ]);
  return (
    <div className="min-w-0 flex-1">
      <Markdown {...markdown} marks={new Map(marks)} />
      <ul aria-label="Sources" className="mt-2 text-xs text-ink-muted">
        {citations.map((citation) => (
          <li key={citation.n}>
            <button
              type="button"
              className="max-w-full truncate py-1 text-left hover:underline"
              onClick={() => setOpen(citation)}
            >
              [{citation.n}] {[citation.path, placeOf(citation)].filter(Boolean).join(" · ")}
            </button>
          </li>
        ))}
      </ul>
      {open && isEmbedded() && <PassageDialog passage={open} onClose={() => setOpen(undefined)} />}
      {open && !isEmbedded() && (
        <DocumentDialog
          id={open.document_id}
          path={open.path}
          cited={open}
          onClose={() => setOpen(undefined)}
        />
      )}
    </div>
  );
}
