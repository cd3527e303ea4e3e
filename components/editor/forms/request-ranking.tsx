import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { postJson } from "@/components/api";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { InputField } from "@/components/ui/input";
import { LoadError } from "@/components/ui/load-error";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { Candidate, CapabilityMatches } from "@/lib/ai/capabilities/views";
import { useEditor } from "../editor-context";

const TYPING_PAUSE_MS = 200;
/** Past the cap, a few more show what only just missed it. */
const NEAR_MISSES = 10;

interface RequestRankingProps {
  /** Those that the node may call. */
  eligible: Candidate[];
  cap: number;
}

export function RequestRanking({ eligible, cap }: RequestRankingProps): ReactNode {
  const { projectId } = useEditor();
  const [typed, setTyped] = useState("");
  const names = new Map(eligible.map(({ slug, workflow_name }) => [slug, workflow_name]));
  const body = { query: typed.trim(), limit: cap + NEAR_MISSES, among: [...names.keys()] };
  const { data, error, refetch } = useQuery({
    queryKey: ["editor", "ranking", projectId, body],
    enabled: body.query !== "",
    placeholderData: keepPreviousData,
    queryFn: async ({ signal }) => {
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      return postJson<CapabilityMatches>(
        `/projects/${projectId}/capabilities/search`,
        body,
        signal,
      );
    },
  });
  const matches = data?.data.filter(({ score }) => score > 0);
  const hint =
    eligible.length > cap
      ? `Each run is offered the best ${cap} of these ${eligible.length}, and can search for the rest.`
      : `All are offered while there are no more than ${cap}.`;

  function ranking(): ReactNode {
    if (error) return <LoadError error={error} onRetry={refetch} />;
    if (!matches) return <SkeletonRows rows={3} className="card" />;
    if (matches.length === 0)
      return (
        <p className="text-ink-muted">
          No workflow matches it. Give the right one an example like this.
        </p>
      );
    return (
      <ol aria-label="Ranking" tabIndex={0} className="max-h-64 divide-y overflow-y-auto card">
        {matches.map(({ slug, score }, index) => (
          <li key={slug} className="flex items-center gap-2 px-2.5 py-1.5">
            <span className="w-5 shrink-0 text-xs text-ink-faint tabular-nums">{index + 1}</span>
            <span title={slug} className="min-w-0 flex-1 truncate font-medium">
              {names.get(slug) ?? slug}
            </span>
            {index >= cap && <Badge>not offered</Badge>}
            <span title="Score" className="text-xs text-ink-faint tabular-nums">
              {score.toFixed(1)}
            </span>
          </li>
        ))}
      </ol>
    );
  }

  return (
    <>
      <InputField
        label="Try a request"
        hint={hint}
        placeholder="How much leave do I have left?"
        value={typed}
        onValueChange={setTyped}
      />
      {body.query &&
        data?.warnings.map(({ code, message }) => (
          <Callout key={code} tone="warning">
            {message}
          </Callout>
        ))}
      {body.query && ranking()}
    </>
  );
}
