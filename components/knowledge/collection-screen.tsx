"use client";

import type { ReactNode } from "react";
import { reportAction } from "@/components/report-action";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { LoadError } from "@/components/ui/load-error";
import { Page, PageHeader } from "@/components/ui/page-layout";
import type { CollectionView } from "@/lib/ai/knowledge/views";
import { counted } from "@/lib/files/stored/wording";
import { retryCollectionAction } from "@/lib/server/actions/knowledge";
import { AddDocuments } from "./add-documents";
import { DocumentList } from "./document-list";
import { GroupsBadge } from "./groups";
import { useCollection, useReload } from "./queries";
import { TrySearch } from "./try-search";
import { describeDocuments } from "./wording";

export function CollectionScreen({
  initial,
  isAdmin,
}: {
  initial: CollectionView;
  isAdmin: boolean;
}): ReactNode {
  const { data: collection = initial, error, refetch } = useCollection(initial);
  const { id, name, description, groups, passages, vectors_error } = collection;
  const { ready, indexing, failed } = collection.documents;
  const reload = useReload(id);
  const retry = (): void =>
    void reportAction(retryCollectionAction(id), "Trying again.").then(reload);
  return (
    <Page>
      <PageHeader
        title={name}
        description={description}
        actions={<GroupsBadge groups={groups} />}
      />
      <div className="flex flex-col gap-6">
        {error && (
          <LoadError title="The progress could not be loaded" error={error} onRetry={refetch} />
        )}
        <AddDocuments collectionId={id} />
        {passages > 0 && <TrySearch collectionId={id} isAdmin={isAdmin} />}
        {vectors_error && (
          <Callout tone="warning" title="Some documents are found by their words alone">
            {vectors_error} It is tried again by itself.
          </Callout>
        )}
        <section aria-label="Documents" className="flex flex-col gap-3">
          <div className="flex min-h-7 flex-wrap items-center gap-3">
            <h2 className="font-semibold">Documents</h2>
            <p role="status" className="text-ink-muted">
              {describeDocuments(collection)} · {counted(passages, "passage")}
            </p>
            {indexing > 0 && (
              <progress
                aria-label="Indexing"
                className="h-1.5 w-32 accent-accent"
                value={ready + failed}
                max={ready + failed + indexing}
              />
            )}
            {failed > 0 && (
              <Button size="sm" className="ml-auto" onClick={retry}>
                Retry all that failed
              </Button>
            )}
          </div>
          <DocumentList collectionId={id} />
        </section>
      </div>
    </Page>
  );
}
