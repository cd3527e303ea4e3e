import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { getJson, isRefusal } from "@/components/api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { NotLoaded } from "@/components/ui/load-error";
import type { PassageList } from "@/lib/ai/knowledge/views";
import type { Passage } from "@/lib/core/citation-views";
import { PassageView } from "./passage-view";

const AT_ONCE = 50;

interface DocumentDialogProps {
  id: string;
  path: string;
  /** The passage to highlight, as it was when it was found. */
  cited?: Passage;
  onClose: () => void;
}

function centre(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "center" });
}

function originalAt(url: string | null | undefined): ReactNode {
  if (!url) return null;
  return (
    <a href={url} target="_blank" rel="noreferrer noopener" className="link">
      Open the original
    </a>
  );
}

/** For an embedded chat, which may read what was cited and no more of the document. */
export function PassageDialog(props: { passage: Passage; onClose: () => void }): ReactNode {
  const { passage, onClose } = props;
  return (
    <Dialog open onOpenChange={onClose} title={passage.path} description={originalAt(passage.url)}>
      <PassageView passage={passage} isMarked />
    </Dialog>
  );
}

/** A document as it was read and cut. */
export function DocumentDialog({ id, path, cited, onClose }: DocumentDialogProps): ReactNode {
  const start = Math.floor((cited?.position ?? 0) / AT_ONCE) * AT_ONCE;
  const query = useInfiniteQuery({
    queryKey: ["passages", id, start],
    queryFn: ({ pageParam, signal }) =>
      getJson<PassageList>(`/documents/${id}/passages?from=${pageParam}&limit=${AT_ONCE}`, signal),
    initialPageParam: start,
    getNextPageParam: ({ total }, _all, from) => (from + AT_ONCE < total ? from + AT_ONCE : null),
    getPreviousPageParam: (_page, _all, from) => (from > 0 ? from - AT_ONCE : null),
    gcTime: 0,
  });
  const passages = query.data?.pages.flatMap(({ data }) => data);
  const same = passages?.filter(({ text }) => text === cited?.text);
  const marked = same?.find(({ position }) => position === cited?.position) ?? same?.[0];
  const isGone = cited && isRefusal(query.error);
  const original = originalAt(passages?.[0]?.url);
  return (
    <Dialog open onOpenChange={onClose} size="lg" title={path} description={original}>
      {cited && !marked && (isGone || passages) && (
        <div className="mb-4">
          <Callout tone="warning" className="mb-3">
            {isGone
              ? "The document has been deleted since, or is not open to you."
              : "The document has changed since."}{" "}
            This is the passage as it was.
          </Callout>
          <PassageView passage={cited} isMarked />
        </div>
      )}
      {!passages && !isGone && <NotLoaded noun="document" query={query} />}
      {passages && (
        <div
          role="group"
          aria-label="Passages"
          tabIndex={0}
          className="-mx-2 max-h-[65dvh] divide-y overflow-y-auto px-2"
        >
          {query.hasPreviousPage && (
            <Button size="sm" className="mb-3" onClick={() => void query.fetchPreviousPage()}>
              Show earlier passages
            </Button>
          )}
          {passages.map((passage) => (
            <div
              key={passage.position}
              ref={passage === marked ? centre : undefined}
              className="py-3"
            >
              <PassageView passage={passage} isMarked={passage === marked} />
            </div>
          ))}
          {query.hasNextPage && (
            <Button size="sm" className="mt-3" onClick={() => void query.fetchNextPage()}>
              Show later passages
            </Button>
          )}
        </div>
      )}
    </Dialog>
  );
}
