import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { getJson, postJson } from "@/components/api";
import { Button } from "@/components/ui/button";
import { MEGABYTE } from "@/lib/core/limits";
import type { ConnectionView, LocalModelStatus as Status } from "@/lib/projects/settings-views";

const POLL_MS = 500;

export function LocalModelStatus({
  connection,
  canManage,
}: {
  connection: ConnectionView;
  canManage: boolean;
}): ReactNode {
  const path = `/llm-configs/${connection.id}/download`;
  const { data, error, refetch } = useQuery({
    queryKey: ["local-model", connection.id, connection.model],
    queryFn: async ({ signal }) => {
      const found = await getJson<Status>(path, signal);
      return found.status === "missing" && canManage ? postJson<Status>(path, {}, signal) : found;
    },
    refetchInterval: ({ state }) => state.data?.status === "downloading" && POLL_MS,
  });
  const retry = useMutation({ mutationFn: () => postJson(path, {}), onSettled: () => refetch() });
  const failure = error?.message ?? data?.error;
  if (failure) {
    return (
      <div role="alert" className="mt-1 flex items-center gap-2 text-xs text-danger">
        <span className="wrap-anywhere">{failure}</span>
        {canManage && (
          <Button size="sm" loading={retry.isPending} onClick={() => retry.mutate()}>
            Try again
          </Button>
        )}
      </div>
    );
  }
  if (data?.status !== "downloading") {
    const words =
      data?.status === "ready" ? "Ready" : "It will be downloaded when it is first needed.";
    return (
      <p role="status" className="mt-1 min-h-4 text-xs text-ink-muted">
        {data && words}
      </p>
    );
  }
  const { received_bytes: received, total_bytes: total } = data;
  return (
    <p className="mt-1 flex items-center gap-2 text-xs text-ink-muted tabular-nums">
      <progress
        aria-label="Download"
        className="h-2 w-48 accent-accent"
        max={total ?? 1}
        value={total ? received : 0}
      />
      Downloading: {(received / MEGABYTE).toFixed(1)} MB
    </p>
  );
}
