import { type ReactNode, useState } from "react";
import { editorAddress } from "@/components/addresses";
import { Badge } from "@/components/ui/badge";
import { SearchInput } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import type { SkippedCapability, VisibleCapability } from "@/lib/ai/agent/records";
import type { SpanView } from "@/lib/core/execution-views";
import { own } from "@/lib/core/json";
import { isFinal } from "@/lib/core/run";
import { Absent, Count, Section } from "../detail/pane";
import { McpTools } from "../mcp/mcp-tools";
import { useSpans } from "../queries";
import type { OpenStep } from "../trace/trace";
import { versionLabel } from "../wording";
import { agentInput, callsOf, spansOf } from "./agent-step";
import { CallCounts } from "./call-counts";
import { SKIP_ADVICE } from "./skip-advice";

export function Capabilities({ node: { run, step } }: { node: OpenStep }): ReactNode {
  const input = agentInput(step);
  const first = step.spans.filter(({ purpose }) => purpose === "turn").slice(0, 1);
  const [request] = spansOf(useSpans(run.id, step, first).data ?? [], "model");
  const descriptions = new Map(request?.data.tools?.map((tool) => [tool.name, tool.description]));
  if (!input) {
    return (
      <Absent>
        {isFinal(step.status)
          ? "The step ended before it looked for capabilities."
          : "The step is looking for capabilities."}
      </Absent>
    );
  }
  const { capabilities_visible: visible, capabilities_skipped: skipped } = input;
  const calls = callsOf(step);
  const empty = input.mcp_tools?.length
    ? "No workflows."
    : "None. The model had to answer by itself.";
  return (
    <>
      <Section
        title="Offered to the model"
        aside={<Count of={visible} field="capabilities_visible" />}
      >
        {visible.length === 0 ? (
          <Absent>{empty}</Absent>
        ) : (
          <ul aria-label="capabilities_visible" className="divide-y rounded-lg border">
            {visible.map((capability) => (
              <Offered
                key={capability.tool_name}
                projectId={run.project_id}
                capability={capability}
                description={descriptions.get(capability.tool_name)}
                calls={calls.filter(({ name }) => name === capability.tool_name)}
              />
            ))}
          </ul>
        )}
      </Section>
      {input.mcp_tools && <McpTools tools={input.mcp_tools} spans={step.spans} />}
      <SkippedList projectId={run.project_id} skipped={skipped} />
    </>
  );
}

const MOST_SHOWN = 50;

function SkippedList({
  projectId,
  skipped,
}: {
  projectId: string;
  skipped: SkippedCapability[];
}): ReactNode {
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const found = skipped.filter((it) =>
    `${it.workflow_name} ${it.reason}`.toLowerCase().includes(wanted),
  );
  const more = found.length - MOST_SHOWN;
  const field = "capabilities_skipped";
  return (
    <Section title="Skipped" aside={<Count of={skipped} field={field} />}>
      {skipped.length > MOST_SHOWN && (
        <div className="mb-2">
          <SearchInput
            label="Search skipped workflows"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
        </div>
      )}
      {found.length === 0 ? (
        <Absent>{wanted ? "No skipped workflow matches." : "No workflow was skipped."}</Absent>
      ) : (
        <ul aria-label={field} className="divide-y rounded-lg border">
          {found.slice(0, MOST_SHOWN).map((capability) => (
            <Skipped key={capability.workflow_id} projectId={projectId} capability={capability} />
          ))}
        </ul>
      )}
      {more > 0 && <p className="mt-2 text-xs text-ink-muted">Search to find the other {more}.</p>}
    </Section>
  );
}

function Rank({ rank }: { rank?: number }): ReactNode {
  if (rank === undefined) return null;
  return <span className="shrink-0 text-xs text-ink-muted tabular-nums">rank {rank}</span>;
}

interface ItemProps<Capability> {
  projectId: string;
  capability: Capability;
}

interface OfferedProps extends ItemProps<VisibleCapability> {
  calls: SpanView[];
  /** As the model read it. */
  description: string | undefined;
}

function Offered(props: OfferedProps): ReactNode {
  const { capability, calls, description } = props;
  return (
    <li className="px-3 py-1.5">
      <div className="flex items-center gap-2">
        <WorkflowLink {...props} />
        <span className="text-xs text-ink-faint">{versionLabel(capability.version)}</span>
        <code title={capability.tool_name} className="flex-1 truncate text-xs text-ink-muted">
          {capability.tool_name}
        </code>
        {capability.found_by_search && <Badge tone="accent">found by search</Badge>}
        <Rank rank={capability.rank} />
        <CallCounts calls={calls} />
      </div>
      {description && (
        <p title={description} className="line-clamp-2 pb-0.5 text-xs wrap-anywhere text-ink-muted">
          {description}
        </p>
      )}
    </li>
  );
}

function Skipped(props: ItemProps<SkippedCapability>): ReactNode {
  const { reason } = props.capability;
  return (
    <li className="px-3 pt-1.5 pb-2">
      <div className="flex items-center justify-between gap-2">
        <WorkflowLink {...props} />
        <span className="flex shrink-0 items-center gap-2">
          <Rank rank={props.capability.rank} />
          <Badge>{reason}</Badge>
        </span>
      </div>
      <p className="text-xs text-ink-muted">{own(SKIP_ADVICE, reason)}</p>
    </li>
  );
}

function WorkflowLink(props: ItemProps<VisibleCapability | SkippedCapability>): ReactNode {
  const { workflow_id, workflow_name } = props.capability;
  return (
    <Link
      href={editorAddress(props.projectId, workflow_id)}
      className="truncate rounded-xs leading-6 font-medium underline decoration-line-strong underline-offset-3 hover:decoration-ink"
    >
      {workflow_name}
    </Link>
  );
}
