import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import type { Passage } from "@/lib/core/citation-views";
import { DocumentDialog } from "./document-dialog";
import { PassageView } from "./passage-view";

/** What a search found. Each opens in its document. */
export function HitList({
  hits,
}: {
  hits: (Passage & { n?: number; score?: number })[];
}): ReactNode {
  const [open, setOpen] = useState<Passage>();
  if (hits.length === 0) return <p className="text-ink-muted">No passage was found.</p>;
  return (
    <>
      <ol aria-label="Hits" className="divide-y card">
        {hits.map((hit, index) => (
          <li key={index} className="px-4 py-3">
            <div className="flex items-center gap-2">
              {hit.n !== undefined && <Badge tone="accent">{hit.n}</Badge>}
              <button
                type="button"
                className="truncate link font-medium"
                onClick={() => setOpen(hit)}
              >
                {hit.path}
              </button>
              {hit.score !== undefined && (
                <span className="ml-auto shrink-0 text-xs text-ink-faint tabular-nums">
                  Score {hit.score.toFixed(2)}
                </span>
              )}
            </div>
            <PassageView passage={hit} />
          </li>
        ))}
      </ol>
      {open && (
        <DocumentDialog
          id={open.document_id}
          path={open.path}
          cited={open}
          onClose={() => setOpen(undefined)}
        />
      )}
    </>
  );
}
