import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { reads } from "@/components/queries";
import { Callout } from "@/components/ui/callout";
import { LoadError } from "@/components/ui/load-error";
import { Skeleton } from "@/components/ui/skeleton";
import { Spinner } from "@/components/ui/spinner";
import { useAction } from "@/components/use-action";
import type { TemplateView } from "@/lib/projects/views";
import { GraphPicture } from "./graph-picture";
import type { Creation } from "./new-workflow-form";

export function TemplateGallery({ create, onCreated }: Creation): ReactNode {
  const [chosen, setChosen] = useState<string | null>(null);
  const creating = useAction(create, onCreated);
  const { data, error, refetch } = useQuery({
    queryKey: ["templates"],
    queryFn: reads<{ data: TemplateView[] }>("/templates"),
    staleTime: Infinity,
  });
  if (error) return <LoadError error={error} onRetry={refetch} />;
  if (!data) return <Skeleton className="h-112" />;

  function choose({ id, document }: TemplateView): void {
    if (creating.pending) return;
    setChosen(id);
    creating.run(document);
  }

  return (
    <>
      {creating.error && (
        <Callout tone="danger" className="mb-3">
          {creating.error.message}
        </Callout>
      )}
      <ul
        aria-label="Templates"
        className="grid grid-cols-[repeat(auto-fill,minmax(14.5rem,1fr))] gap-3"
      >
        {data.data.map((template, index) => (
          <li key={template.id}>
            <button
              type="button"
              autoFocus={index === 0}
              className="flex size-full flex-col overflow-hidden card text-left hover:border-accent-ink"
              onClick={() => choose(template)}
            >
              <span className="w-full border-b bg-canvas py-2">
                <GraphPicture draft={template.document} />
              </span>
              <span className="flex items-center gap-2 px-3 pt-2.5 font-medium">
                {template.title}
                {creating.pending && chosen === template.id && <Spinner label="Creating" />}
              </span>
              <span className="px-3 pt-0.5 pb-3 text-xs text-ink-muted">{template.summary}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
