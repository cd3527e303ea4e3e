import { Hand } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { IconButton } from "@/components/ui/icon-button";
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

const DISABLED = "disabled_capability_ids";
const ASKED = "approval_capability_ids";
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

  const disabled = listOf(config[DISABLED]).map(textOf);
  const asked = listOf(config[ASKED]).map(textOf);
  const maxCalls = Number(showPlain(config.max_capability_calls ?? defaults.max_capability_calls));
  const rows = capabilityRows(candidates, { workflowId, disabled, maxCalls });
  const found = rows.filter(({ candidate }) => matches(candidate, search));
  const callable = rows.filter(({ state }) => state === "callable").length;
  const change = (list: string, keys: string[]): void =>
    set(list, keys.length > 0 ? keys : undefined);
  const deleted = (list: string, keys: string[], was: string): ReactNode =>
    keys.map(
      (key, index) =>
        !candidates.some((it) => isNamedBy(it, key)) && (
          <DeletedRow
            key={index}
            path={`config.${list}.${index}`}
            name={key}
            was={was}
            onRemove={() => change(list, keys.toSpliced(index, 1))}
          />
        ),
    );
  const count = (
    <span className="text-xs text-ink-faint">
      {callable} of {rows.length} callable
    </span>
  );

  return (
    <Section title="Capabilities" aside={count}>
      <p className="-mt-2.5 text-xs text-ink-faint">
        Every published workflow is offered. Click one to switch it off, or its hand to have a
        person approve each call.
      </p>
      <SearchInput
        label="Search workflows"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <ul className="-mt-1.5 divide-y card">
        {deleted(DISABLED, disabled, "Switched off")}
        {deleted(ASKED, asked, "Asks first")}
        {found.slice(0, MOST_SHOWN).map((row) => (
          <Row
            key={row.candidate.workflow_id}
            row={row}
            asks={asked.some((key) => isNamedBy(row.candidate, key))}
            onToggle={() => change(DISABLED, toggleCapability(disabled, row.candidate))}
            onAsk={() => change(ASKED, toggleCapability(asked, row.candidate))}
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

interface RowProps {
  row: CapabilityRow;
  /** A person approves each of its calls. */
  asks: boolean;
  onToggle: () => void;
  onAsk: () => void;
}

function Row({ row, asks, onToggle, onAsk }: RowProps): ReactNode {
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
          {asks && state === "callable" ? "asks first" : state}
        </Badge>
      </button>
      <span className="flex w-7 shrink-0">
        {(asks || state === "callable") && (
          <IconButton
            label={`Ask before calling ${candidate.workflow_name}`}
            size="sm"
            aria-pressed={asks}
            className="aria-pressed:bg-warning-soft aria-pressed:text-warning"
            onClick={onAsk}
          >
            <Hand />
          </IconButton>
        )}
      </span>
      <span className="flex w-7 shrink-0">
        <ToolPreview candidate={candidate} />
      </span>
    </li>
  );
}

interface DeletedRowProps {
  path: string;
  name: string;
  was: string;
  onRemove: () => void;
}

function DeletedRow({ path, name, was, onRemove }: DeletedRowProps): ReactNode {
  return (
    <li data-path={path} className="flex items-center gap-1 py-1.5 pr-1 pl-2.5">
      <span className="min-w-0 flex-1">
        <span className="block truncate font-mono text-xs/5">{name}</span>
        <span className="block text-xs text-danger">{was}, but no longer in the project.</span>
      </span>
      <RemoveRow label={`Remove ${name}`} onRemove={onRemove} />
    </li>
  );
}
