import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { SearchInput } from "@/components/ui/input";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { Tone } from "@/components/ui/tone";
import type { Candidate } from "@/lib/capabilities/discovery";
import { listOf, textOf } from "../document/values";
import { useEditor } from "../editor-context";
import { showPlain } from "../fields/readers";
import { RemoveRow } from "../fields/row-buttons";
import { Section } from "../fields/section";
import { useCandidates } from "../project-queries";
import { QueryFailure } from "../query-failure";
import { type CapabilityRow, capabilityRows, isNamedBy, toggleCapability } from "./capability-rows";
import type { NodeFormProps } from "./node-form";
import { ToolPreview } from "./tool-preview";

const KEY = "disabled_capability_ids";
const MOST_SHOWN = 100;

const TONES: Partial<Record<CapabilityRow["state"], Tone>> = {
  callable: "success",
  skipped: "warning",
};

export function CapabilitiesSection({ config, defaults, set }: NodeFormProps): ReactNode {
  const { workflowId } = useEditor();
  const { data: candidates, error, refetch } = useCandidates();
  const [search, setSearch] = useState("");
  if (!candidates) {
    return (
      <Section title="Capabilities">
        {error ? (
          <QueryFailure error={error} retry={refetch} />
        ) : (
          <SkeletonRows rows={3} className="card" />
        )}
      </Section>
    );
  }

  const disabled = listOf(config[KEY]).map(textOf);
  const maxCalls = Number(showPlain(config.max_capability_calls ?? defaults.max_capability_calls));
  const rows = capabilityRows(candidates, { workflowId, disabled, maxCalls });
  const found = rows.filter(({ candidate }) => matches(candidate, search));
  const callable = rows.filter(({ state }) => state === "callable").length;
  const change = (keys: string[]): void => set(KEY, keys.length > 0 ? keys : undefined);
  const count = (
    <span className="text-xs text-ink-faint">
      {callable} of {rows.length} callable
    </span>
  );

  return (
    <Section title="Capabilities" aside={count}>
      <p className="-mt-2.5 text-xs text-ink-faint">
        Every published workflow is offered. Click one to switch it off.
      </p>
      <SearchInput
        label="Search workflows"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <ul className="-mt-1.5 divide-y card">
        {disabled.map(
          (key, index) =>
            !candidates.some((it) => isNamedBy(it, key)) && (
              <DeletedRow
                key={index}
                index={index}
                name={key}
                onRemove={() => change(disabled.toSpliced(index, 1))}
              />
            ),
        )}
        {found.slice(0, MOST_SHOWN).map((row) => (
          <Row
            key={row.candidate.workflow_id}
            row={row}
            onToggle={() => change(toggleCapability(disabled, row.candidate))}
          />
        ))}
        {found.length === 0 && <li className="p-2.5 text-ink-muted">No workflow matches.</li>}
        {found.length > MOST_SHOWN && (
          <li className="p-2.5 text-ink-muted">
            Search to find the other {found.length - MOST_SHOWN}.
          </li>
        )}
      </ul>
    </Section>
  );
}

function matches({ workflow_name, slug, published }: Candidate, search: string): boolean {
  const text = `${workflow_name} ${slug} ${published?.tool?.name ?? ""} ${published?.tool?.description ?? ""}`;
  return text.toLowerCase().includes(search.trim().toLowerCase());
}

function Row({ row, onToggle }: { row: CapabilityRow; onToggle: () => void }): ReactNode {
  const { candidate, state, why } = row;
  const canToggle = state !== "not published" && state !== "this workflow";
  return (
    <li className="relative flex items-center pr-1 first:rounded-t-lg last:rounded-b-lg has-[[role=switch]:enabled]:hover:bg-subtle">
      <button
        type="button"
        role="switch"
        aria-checked={state === "callable" || state === "skipped"}
        disabled={!canToggle}
        className="flex min-w-0 flex-1 items-center gap-2 rounded-md py-1.5 pr-1 pl-2.5 text-left -outline-offset-2"
        onClick={onToggle}
      >
        <span className="min-w-0 flex-1">
          <span
            className={cn("block truncate font-medium", state !== "callable" && "text-ink-muted")}
          >
            {candidate.workflow_name}
          </span>
          {why ? (
            <span className="block text-xs text-warning first-letter:uppercase">{why}</span>
          ) : (
            <span className="block truncate font-mono text-2xs text-ink-faint">
              {candidate.published?.tool?.name ?? candidate.slug}
            </span>
          )}
        </span>
        <Badge
          tone={TONES[state]}
          className={cn(!canToggle && "bg-transparent font-normal text-ink-faint")}
        >
          {state}
        </Badge>
      </button>
      <span className="flex w-7 shrink-0">
        <ToolPreview candidate={candidate} />
      </span>
    </li>
  );
}

interface DeletedRowProps {
  index: number;
  name: string;
  onRemove: () => void;
}

function DeletedRow({ index, name, onRemove }: DeletedRowProps): ReactNode {
  return (
    <li data-path={`config.${KEY}.${index}`} className="flex items-center gap-1 py-1.5 pr-1 pl-2.5">
      <span className="min-w-0 flex-1">
        <span className="block truncate font-mono text-xs/5">{name}</span>
        <span className="block text-xs text-danger">
          Switched off, but no longer in the project.
        </span>
      </span>
      <RemoveRow label={`Remove ${name}`} onRemove={onRemove} />
    </li>
  );
}
