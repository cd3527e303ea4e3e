import type { ReactNode } from "react";
import { useInbox } from "./queries";

const POLL_MS = 30_000;

/** How many tasks wait for the reader. In a narrow window it sits on the corner of the icon. */
export function OpenCount({ projectId }: { projectId: string }): ReactNode {
  const { data, hasNextPage } = useInbox(projectId, "open", POLL_MS);
  const count = data?.pages.flatMap((page) => page.data).length;
  if (!count) return null;
  return (
    <span className="min-w-4 rounded-full bg-accent px-1 text-center text-2xs/4 text-white tabular-nums max-lg:absolute max-lg:top-0.5 max-lg:left-1/2 max-lg:z-1 max-lg:ml-1">
      {count}
      {hasNextPage && "+"}
      <span className="sr-only"> open</span>
    </span>
  );
}
