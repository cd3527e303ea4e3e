import { Presentation } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf, formatNumber } from "@/components/ui/format-number";
import { JsonView } from "@/components/ui/json-view";
import { NotLoaded } from "@/components/ui/load-error";
import { MAX_RESULT_LENGTH } from "@/lib/ai/capabilities/call-record";
import type { Artifact } from "@/lib/core/execution-views";
import { OpenChild } from "../detail/open-child";
import { Absent, Count, Part, Section } from "../detail/pane";
import { Fact, Facts } from "../facts";
import { useArtifacts } from "../queries";
import type { StepNode } from "../trace/trace";
import { type CallSpan, type SpanOf, spansOf } from "./agent-step";
import { ToolText } from "./messages";
import { WithSpans, type SpansProps } from "./with-spans";

export function Blackboard({ node }: { node: StepNode }): ReactNode {
  const query = useArtifacts(node.run);
  const { data } = query;
  if (!data) return <NotLoaded noun="blackboard" query={query} />;
  return (
    <WithSpans node={node}>
      {(spans) => <Board node={node} artifacts={data} spans={spans} />}
    </WithSpans>
  );
}

function Board({ node, artifacts, spans }: SpansProps & { artifacts: Artifact[] }): ReactNode {
  const recalls = spansOf(spans, "recall");
  if (artifacts.length === 0 && recalls.length === 0) {
    return <EmptyBoard off={spansOf(spans, "call").some(wasNotKept)} />;
  }
  return (
    <>
      <Section title="Results" aside={<Count of={artifacts} field="sub_agent_result" />}>
        {artifacts.length === 0 && <Absent>No call has returned a result.</Absent>}
        <ol aria-label="Results" className="space-y-3 empty:hidden">
          {artifacts.map((artifact) => (
            <Result key={artifact.id} node={node} artifact={artifact} />
          ))}
        </ol>
      </Section>
      <Section title="Recalls" aside={<Count of={recalls} field="__query_blackboard" />}>
        {recalls.length === 0 && <Absent>The model did not read the blackboard.</Absent>}
        <ol aria-label="Recalls" className="space-y-3 empty:hidden">
          {recalls.map((span) => (
            <li key={span.id} className="rounded-lg border p-3">
              <Recall span={span} />
            </li>
          ))}
        </ol>
      </Section>
    </>
  );
}

/** The setting may have changed since, so the run's own calls are asked. */
function wasNotKept({ status, child_id, data }: CallSpan): boolean {
  const hasReturned = status === "succeeded" || (status === "failed" && data.error !== null);
  return hasReturned && child_id !== null && data.artifact_id === null;
}

function EmptyBoard({ off }: { off: boolean }): ReactNode {
  return (
    <EmptyState
      icon={Presentation}
      title={off ? "The blackboard was off" : "Nothing is on the blackboard"}
      description={
        off
          ? "The server ran with SWITCHBOARD_BLACKBOARD=off, so results were not kept here and the model could not read them again. Child runs has what it was given."
          : "The whole result of each call is kept here, for the model to read again. No call has returned one."
      }
    />
  );
}

function Result({
  node: { run, step },
  artifact,
}: {
  node: StepNode;
  artifact: Artifact;
}): ReactNode {
  const child = run.children.find(({ id }) => id === artifact.child_id);
  const other = run.steps.find(({ id }) => id === artifact.step_id && id !== step.id);
  return (
    <li className="rounded-lg border">
      <div className="flex h-11 items-center gap-2 border-b pr-2 pl-3">
        <h4 className="truncate font-medium">{child?.workflow_name ?? artifact.tool_name}</h4>
        {artifact.characters > MAX_RESULT_LENGTH && (
          <Badge tone="warning">Cut to {formatNumber(MAX_RESULT_LENGTH)} for the model</Badge>
        )}
        <span className="flex-1" />
        {child && <OpenChild projectId={run.project_id} child={child} />}
      </div>
      <div className="space-y-2 p-3">
        <Facts>
          <Fact label="Id">
            <code>{artifact.id}</code>
          </Fact>
          <Fact label="Tool">
            <code>{artifact.tool_name}</code>
          </Fact>
          <Fact label="Size">{countOf(artifact.characters, "character")}</Fact>
          {other && (
            <Fact label="From the step">
              <code>{other.node_id}</code>
            </Fact>
          )}
        </Facts>
        <JsonView value={artifact.content} openDepth={1} />
      </div>
    </li>
  );
}

export function Recall({ span: { data } }: { span: SpanOf<"recall"> }): ReactNode {
  return (
    <dl className="space-y-3">
      <Part label={`Asked in turn ${data.turn}`}>
        <JsonView value={data.arguments} />
      </Part>
      <Part label="Result">
        <ToolText content={data.result} />
      </Part>
    </dl>
  );
}
