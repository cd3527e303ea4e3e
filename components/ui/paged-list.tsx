import type { ComponentProps, ReactNode } from "react";
import type { PagedQuery } from "@/components/queries";
import { Button } from "./button";
import { EmptyState } from "./empty-state";
import { LoadError } from "./load-error";
import { SkeletonRows } from "./skeleton";

interface PagedListProps<Item> {
  /** In the plural, such as "Files". */
  label: string;
  list: PagedQuery<Item>;
  empty: ComponentProps<typeof EmptyState>;
  /** For a list in another order. */
  moreLabel?: string;
  /** An `li` with a key. */
  children: (item: Item) => ReactNode;
}

/** A list that is read a page at a time, newest first. */
export function PagedList<Item>({
  label,
  list,
  empty,
  moreLabel,
  children,
}: PagedListProps<Item>): ReactNode {
  const items = list.data?.pages.flatMap((page) => page.data);
  const noun = label.toLowerCase();
  return (
    <>
      {list.error && (
        <LoadError
          title={`The ${noun} could not be loaded`}
          error={list.error}
          onRetry={list.refetch}
          className="mb-4"
        />
      )}
      {!items && !list.error && <SkeletonRows className="card" />}
      {items?.length === 0 && <EmptyState {...empty} className="card" />}
      {items && items.length > 0 && (
        <ul aria-label={label} className="divide-y overflow-hidden card">
          {items.map(children)}
        </ul>
      )}
      {list.hasNextPage && (
        <Button
          className="mx-auto mt-4 flex"
          loading={list.isFetchingNextPage}
          onClick={() => void list.fetchNextPage()}
        >
          {moreLabel ?? `Show older ${noun}`}
        </Button>
      )}
    </>
  );
}
