import { type ReactNode, useState } from "react";
import { SearchInput } from "@/components/ui/input";
import { LoadError } from "@/components/ui/load-error";
import { SkeletonRows } from "@/components/ui/skeleton";
import { CAPABILITY_CAP } from "@/lib/ai/capabilities/discovery";
import { nodeRulesOf } from "@/lib/ai/capabilities/node-rules";
import type { Candidate } from "@/lib/ai/capabilities/views";
import { listOf, textOf } from "@/lib/core/json";
import { unlessEmpty } from "../document/values";
import { useEditor } from "../editor-context";
import { SwitchField } from "../fields/form-fields";
import { NamesField } from "../fields/names-field";
import { showPlain } from "../fields/readers";
import { Section } from "../fields/section";
import { useCandidates } from "../project-queries";
import { CapabilityItem, DeletedItem } from "./capability-item";
import { capabilityRows, isNamedBy, toggleCapability } from "./capability-rows";
import type { NodeFormProps } from "./node-form";
import { RequestRanking } from "./request-ranking";

const DISABLED = "disabled_capability_ids";
const ASKED = "approval_capability_ids";
const MOST_SHOWN = 100;

export function CapabilitiesSection(form: NodeFormProps): ReactNode {
  const { config, defaults, set } = form;
  const { workflowId } = useEditor();
  const { data: candidates, error, refetch } = useCandidates();
  const [search, setSearch] = useState("");
  if (!candidates) {
    return (
      <Section title="Capabilities">
        {error ? (
          <LoadError error={error} onRetry={refetch} />
        ) : (
          <SkeletonRows rows={3} className="card" />
        )}
      </Section>
    );
  }

  const disabled = listOf(config[DISABLED]).map(textOf);
  const asked = listOf(config[ASKED]).map(textOf);
  const maxCalls = Number(showPlain(config.max_capability_calls ?? defaults.max_capability_calls));
  const offered = Number(config.max_capabilities_offered);
  const rows = capabilityRows(candidates, {
    workflowId,
    disabled,
    maxCalls,
    ...nodeRulesOf(config),
  });
  const found = rows.filter(({ candidate }) => matches(candidate, search));
  const callable = rows.filter(({ state }) => state === "callable").length;
  const change = (list: string, keys: string[]): void => set(list, unlessEmpty(keys));
  const deleted = (list: string, keys: string[], was: string): ReactNode =>
    keys.map(
      (key, index) =>
        !candidates.some((it) => isNamedBy(it, key)) && (
          <DeletedItem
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
        It can call every published workflow. Click one to switch it off, or its hand to have a
        person approve each call.
      </p>
      <NamesField
        form={form}
        name="capability_tags"
        label="Only those tagged"
        placeholder="Any tag, or none"
        known={candidates.flatMap(({ published }) => published?.tags ?? [])}
      />
      <SwitchField
        form={form}
        name="allow_waiting_capabilities"
        label="May wait for people"
        hint="It can then call workflows that have a Human Task."
      />
      <RequestRanking
        eligible={rows.filter(({ state }) => state === "callable").map((row) => row.candidate)}
        cap={
          Number.isInteger(offered) && offered > 0
            ? Math.min(offered, CAPABILITY_CAP)
            : CAPABILITY_CAP
        }
      />
      <SearchInput
        label="Search workflows"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <ul className="-mt-1.5 divide-y card">
        {deleted(DISABLED, disabled, "Switched off")}
        {deleted(ASKED, asked, "Asks first")}
        {found.slice(0, MOST_SHOWN).map((row) => (
          <CapabilityItem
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
  const text = `${workflow_name} ${slug} ${published?.tags.join(" ") ?? ""} ${published?.tool?.name ?? ""} ${published?.tool?.description ?? ""}`;
  return text.toLowerCase().includes(search.trim().toLowerCase());
}
