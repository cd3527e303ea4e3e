import type { ReactNode } from "react";
import { useInbox } from "./queries";

const POLL_MS = 30_000;

/** How many tasks wait for the reader. Where tabs are bare icons, it sits on the corner of one. */
export function OpenCount({ projectId }: { projectId: string }): ReactNode {
  const { data, hasNextPage } = useInbox(projectId, "open", POLL_MS);
  const count = data?.pages.flatMap((page) => page.data).length;
  if (!count) return null;
  return (
    <span className="min-w-4 rounded-full bg-accent px-1 text-center text-2xs/4 text-white tabular-nums max-lg:absolute max-lg:-top-1 max-lg:left-4 max-lg:z-1">
      {count}
      {hasNextPage && "+"}
      <span className="sr-only"> open</span>
    </span>
  );
}
