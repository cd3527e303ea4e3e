import { useQuery, useQueryClient } from "@tanstack/react-query";
import { Download, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { settle } from "@/components/api";
import { reads } from "@/components/queries";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Confirm } from "@/components/ui/confirm";
import { countOf, formatNumber } from "@/components/ui/format-number";
import { NotLoaded } from "@/components/ui/load-error";
import { toast } from "@/components/ui/toast";
import type { Holdings } from "@/lib/features/privacy/views";
import { erasePersonAction } from "@/lib/server/actions/privacy";

export interface Person {
  kind: "member" | "external";
  id: string;
  name: string;
  note: string;
}

const COUNTS: [key: keyof Holdings, label: string][] = [
  ["runs", "Runs"],
  ["conversations", "Conversations"],
  ["files", "Files"],
  ["memories", "Memories"],
  ["tests", "Saved tests"],
  ["store_entries", "Store keys"],
  ["other_runs", "Others’ runs"],
];

export function PersonData({
  projectId,
  person,
}: {
  projectId: string;
  person: Person;
}): ReactNode {
  const queryClient = useQueryClient();
  const [asking, setAsking] = useState(false);
  const path = `/projects/${projectId}/users/${encodeURIComponent(person.id)}/data`;
  const query = useQuery({
    queryKey: ["privacy", "holdings", path, person.kind],
    queryFn: reads<Holdings>(`${path}/summary?user_kind=${person.kind}`),
    staleTime: 0,
  });
  const holdings = query.data;
  if (!holdings) return <NotLoaded noun="person’s data" query={query} />;
  const { other_runs: others, other_runs_unfinished: unfinished } = holdings;

  async function erase(): Promise<void> {
    const options = { user_kind: person.kind, force: String(unfinished > 0) };
    const result = await settle(erasePersonAction(projectId, person.id, options));
    if (result.ok) toast.success(`Erased the data of ${person.name}.`);
    else toast.error("The erasure did not finish", { description: result.error.message });
    void queryClient.invalidateQueries();
  }

  return (
    <div className="space-y-3 border-t pt-3">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="min-w-0 flex-1 basis-48 truncate font-semibold">
          {person.name} <span className="font-normal text-ink-faint">{person.note}</span>
        </h2>
        <Button asChild>
          <a download href={`/api/v1${path}?user_kind=${person.kind}`}>
            <Download aria-hidden />
            Export
          </a>
        </Button>
        <Button variant="danger" onClick={() => setAsking(true)}>
          <Trash2 aria-hidden />
          Erase
        </Button>
      </div>
      <dl className="flex flex-wrap gap-x-8 gap-y-2">
        {COUNTS.map(([key, label]) => (
          <div key={key}>
            <dt className="text-xs text-ink-faint">{label}</dt>
            <dd className="font-medium tabular-nums">{formatNumber(holdings[key])}</dd>
          </div>
        ))}
      </dl>
      <Confirm
        open={asking}
        onOpenChange={setAsking}
        size="md"
        title={`Erase the data of ${person.name}?`}
        description="Their runs are cancelled and deleted, with their conversations, files, memory, feedback and the tests saved from their runs. A member stays a member: remove them first, and their account is erased too. This cannot be undone."
        confirmLabel="Erase data"
        onConfirm={erase}
      >
        {others > 0 && (
          <Callout tone="warning" title={`This also deletes ${countOf(others, "other run")}`}>
            Their mail started those, or they filled in a task’s form there.
            {unfinished > 0 && ` It cancels ${countOf(unfinished, "unfinished one")}.`}
          </Callout>
        )}
      </Confirm>
    </div>
  );
}
