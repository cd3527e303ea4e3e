import { skipToken, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { getJson } from "@/components/api";
import { LoadError } from "@/components/ui/load-error";
import type { JsonObject } from "@/lib/core/json";
import type { VersionDetail } from "@/lib/projects/views";
import { useEditor, useEditorState } from "../editor-context";
import { Comparison, COMPARISON_LOADING } from "./comparison";

/** A version's number, or the draft as it is on screen. */
export type Edition = number | "draft";

export async function loadVersion(
  workflowId: string,
  version: number,
  signal?: AbortSignal,
): Promise<JsonObject> {
  const path = `/workflows/${workflowId}/versions/${version}`;
  return (await getJson<VersionDetail>(path, signal)).document;
}

interface VersionComparisonProps {
  title: string;
  from: Edition;
  to: Edition;
}

export function VersionComparison({ title, from, to }: VersionComparisonProps): ReactNode {
  const [before, after] = [useEdition(from), useEdition(to)];
  const failed = [before, after].find(({ error }) => error);
  if (failed?.error) return <LoadError error={failed.error} onRetry={failed.retry} />;
  if (!before.document || !after.document) return COMPARISON_LOADING;
  return (
    <Comparison
      key={`${from}-${to}`}
      title={title}
      before={before.document}
      after={after.document}
    />
  );
}

interface LoadedEdition {
  document: JsonObject | undefined;
  error: Error | null;
  retry: () => unknown;
}

function useEdition(edition: Edition): LoadedEdition {
  const { workflowId } = useEditor();
  const draft = useEditorState((state) => state.draft);
  const { data, error, refetch } = useQuery({
    queryKey: ["editor", "version", workflowId, edition],
    queryFn:
      edition === "draft" ? skipToken : ({ signal }) => loadVersion(workflowId, edition, signal),
    staleTime: Infinity,
  });
  return { document: edition === "draft" ? draft : data, error, retry: refetch };
}
