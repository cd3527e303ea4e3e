import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { LoadError } from "@/components/ui/load-error";

/** Shown when a run could not be read again. What is on the page stays there. */
export function StaleNotice({ error }: { error: Error }): ReactNode {
  const client = useQueryClient();
  const retry = (): unknown => client.refetchQueries({ queryKey: ["debugger"], type: "active" });
  return <LoadError title="This page is not up to date" error={error} onRetry={retry} />;
}
