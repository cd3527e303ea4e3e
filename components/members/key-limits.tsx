import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { counted } from "@/components/editor/document/wording";
import { readsList } from "@/components/queries";
import { Badge } from "@/components/ui/badge";
import { Field } from "@/components/ui/field";
import { NamesInput } from "@/components/ui/names-input";
import { Select } from "@/components/ui/select";
import { useNow } from "@/components/ui/use-now";
import type { KeyView } from "@/lib/platform/access/member-views";
import type { WorkflowSummary } from "@/lib/projects/views";

const DAY_MS = 24 * 60 * 60 * 1000;

const LIFETIMES = [
  { value: "", label: "Never" },
  ...["7", "30", "90", "365"].map((value) => ({ value, label: `In ${value} days` })),
];

export interface KeyLimits {
  workflows?: string[];
  expires_at?: string;
}

interface KeyLimitsProps {
  projectId: string;
  value: KeyLimits;
  onChange: (limits: KeyLimits) => void;
}

export function KeyLimitFields({ projectId, value, onChange }: KeyLimitsProps): ReactNode {
  const { data } = useQuery({
    queryKey: ["workflows", projectId, "published"],
    queryFn: readsList<WorkflowSummary>(`/projects/${projectId}/workflows?status=published`),
  });
  const [days, setDays] = useState("");

  function expireIn(chosen: string): void {
    setDays(chosen);
    const time = new Date(Date.now() + Number(chosen) * DAY_MS);
    onChange({ ...value, expires_at: chosen ? time.toISOString() : undefined });
  }

  return (
    <>
      <Field
        label="Only these workflows"
        hint="Their slugs, with commas between. The key can then start no other, and change no draft or setting."
      >
        <NamesInput
          placeholder="All workflows"
          known={data?.map(({ slug }) => slug)}
          value={value.workflows ?? []}
          onChange={(slugs) =>
            onChange({ ...value, workflows: slugs.length > 0 ? slugs : undefined })
          }
        />
      </Field>
      <Field label="Expires">
        <Select value={days} onValueChange={expireIn} options={LIFETIMES} />
      </Field>
    </>
  );
}

export function KeyLimitBadges({ view: { workflows, expires_at } }: { view: KeyView }): ReactNode {
  // Null on the server, which does not know the reader's time zone.
  const now = useNow("slow");
  const end = expires_at && now !== null && new Date(expires_at);
  return (
    <>
      {workflows && <Badge>Only {counted(workflows.length, "workflow")}</Badge>}
      {end &&
        (end.getTime() <= now ? (
          <Badge tone="danger">Expired</Badge>
        ) : (
          <Badge>Until {end.toLocaleDateString("en", { dateStyle: "medium" })}</Badge>
        ))}
    </>
  );
}
