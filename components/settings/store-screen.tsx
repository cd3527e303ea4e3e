"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Archive, Plus } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { readsPages } from "@/components/queries";
import { reportAction } from "@/components/report-action";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { countOf } from "@/components/ui/format-number";
import { SearchInput } from "@/components/ui/input";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { PagedList } from "@/components/ui/paged-list";
import { RelativeTime } from "@/components/ui/time";
import { cutText } from "@/lib/core/json";
import type { StoreEntryView } from "@/lib/projects/store-schema";
import { deleteStoreEntryAction } from "@/lib/server/actions/store";
import { RowMenu } from "./row-menu";
import { StoreEntryForm } from "./store-entry-form";

const PREVIEW_LENGTH = 300;
const EMPTY = {
  title: "Nothing is stored yet",
  description: "A Store node keeps a value here, or the items that it has already seen.",
};

export function StoreScreen({ projectId }: { projectId: string }): ReactNode {
  const [search, setSearch] = useState(useSearchParams().get("search") ?? "");
  const [editing, setEditing] = useState<{ entry: StoreEntryView | null } | null>(null);
  const [deleting, setDeleting] = useState<StoreEntryView | null>(null);
  const list = useInfiniteQuery({
    queryKey: ["store", projectId, search],
    ...readsPages<StoreEntryView>(`/projects/${projectId}/store`, { search, limit: "25" }),
    placeholderData: keepPreviousData,
    // Runs change it at any time.
    staleTime: 0,
  });

  function finishEditing(): void {
    setEditing(null);
    void list.refetch();
  }

  async function remove({ key }: StoreEntryView): Promise<void> {
    await reportAction(deleteStoreEntryAction(projectId, key), `Deleted “${key}”.`);
    await list.refetch();
  }

  const add = (
    <Button variant="primary" onClick={() => setEditing({ entry: null })}>
      <Plus />
      Add key
    </Button>
  );
  return (
    <Page>
      <PageHeader
        title="Store"
        description="What this project’s workflows keep between runs."
        actions={add}
      />
      <SearchInput
        label="Search keys"
        className="mb-4 max-w-xs"
        maxLength={300}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <PagedList
        label="Keys"
        list={list}
        empty={{ icon: Archive, ...(search ? { title: "No key matches" } : EMPTY) }}
      >
        {(entry) => (
          <EntryRow key={entry.id} entry={entry}>
            <RowMenu
              name={entry.key}
              onEdit={() => setEditing({ entry })}
              onDelete={() => setDeleting(entry)}
            />
          </EntryRow>
        )}
      </PagedList>
      <Dialog
        open={editing !== null}
        onOpenChange={() => setEditing(null)}
        size="md"
        title={editing?.entry ? `Edit “${editing.entry.key}”` : "Add key"}
        description="Stored as plain text, so not for secrets."
      >
        <StoreEntryForm
          projectId={projectId}
          entry={editing?.entry ?? null}
          onSaved={finishEditing}
        />
      </Dialog>
      {deleting && (
        <Confirm
          open
          onOpenChange={() => setDeleting(null)}
          title={`Delete “${deleting.key}”?`}
          description={
            deleting.seen > 0
              ? `The next run takes the ${countOf(deleting.seen, "item")} that it has seen for new.`
              : "A Store node that gets it will give its default."
          }
          confirmLabel="Delete key"
          onConfirm={() => remove(deleting)}
        />
      )}
    </Page>
  );
}

function EntryRow({ entry, children }: { entry: StoreEntryView; children: ReactNode }): ReactNode {
  const { key, value, seen, updated_at } = entry;
  return (
    <li className="flex items-center gap-3 px-4 py-3">
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{key}</p>
        {seen > 0 && <p className="text-xs text-ink-faint">{countOf(seen, "item")} seen</p>}
        {(value !== null || seen === 0) && (
          <p className="truncate font-mono text-xs text-ink-faint">
            {cutText(JSON.stringify(value), PREVIEW_LENGTH)}
          </p>
        )}
      </div>
      <RelativeTime time={updated_at} className="shrink-0 text-xs text-ink-faint" />
      {children}
    </li>
  );
}
