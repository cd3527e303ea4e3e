import { CircleMinus, RotateCw, Split } from "lucide-react";
import type { ReactNode } from "react";
import { kindOf } from "@/components/node-kinds";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import { EvidenceFact } from "../evidence/evidence-fact";
import { Fact, UsageFacts } from "../facts";
import { OriginNotice } from "../replay/origin";
import { ReplayButton } from "../replay/replay-button";
import { isHandled } from "../trace/opening";
import type { OpenStep, StepNode } from "../trace/trace";
import { FailedTries } from "./failed-tries";
import { ErrorNotice, Warnings } from "./notices";
import { PANE_BODY_STYLE, PaneBody, PaneHeader } from "./pane";
import { EditNode } from "./shape-detail";
import { tabsOf } from "./step-views";
import { WithValues } from "./with-values";

interface StepDetailProps<Node = StepNode> {
  node: Node;
  /** Its workflow can be opened in the editor. */
  editable: boolean;
  tab: string | null;
  onTab: (tab: string) => void;
}

export function StepDetail(props: StepDetailProps): ReactNode {
  const { node, editable } = props;
  const { run, step } = node;
  const actions = (
    <>
      <ReplayButton from={node} />
      {editable && <EditNode node={node} />}
    </>
  );
  return (
    <>
      <PaneHeader node={node} sort={kindOf(step.type).label} action={actions}>
        <Fact label="Node">
          <code>{step.node_id}</code>
        </Fact>
        {step.branch && <Fact label="Branch taken">{step.branch}</Fact>}
        {node.key !== step.id && <Fact label="In">{run.workflow_name}</Fact>}
        {step.usage && <UsageFacts usage={step.usage} />}
        <EvidenceFact node={node} onTab={props.onTab} />
      </PaneHeader>
      {step.status === "skipped" ? (
        <PaneBody>
          <EmptyState
            icon={CircleMinus}
            title="This step did not run"
            description="None of the branches that lead to it was taken."
          />
        </PaneBody>
      ) : (
        <WithValues run={run} step={step}>
          {(values) => <StepTabs {...props} node={{ ...node, step: { ...step, ...values } }} />}
        </WithValues>
      )}
    </>
  );
}

function StepTabs({ node, tab, onTab }: StepDetailProps<OpenStep>): ReactNode {
  const { step } = node;
  const tabs = tabsOf(step);
  const current =
    tabs.find(({ id }) => id === tab) ?? tabs.find(({ leads }) => leads?.(step)) ?? tabs[0];
  if (!current) return null;
  const content = (
    <>
      <StepNotices node={node} />
      <current.view node={node} onTab={onTab} />
    </>
  );
  if (tabs.length === 1) return <PaneBody>{content}</PaneBody>;
  return (
    <Tabs value={current.id} onValueChange={onTab} className="flex min-h-0 flex-1 flex-col">
      <TabList aria-label="Step" className="flex-wrap gap-x-3 gap-y-0 pr-1.5 pl-5">
        {tabs.map(({ id, label, count }) => (
          <Tab key={id} value={id} count={node.run.isPartial ? undefined : count?.(step)}>
            {label}
          </Tab>
        ))}
      </TabList>
      <TabPanel key={current.id} value={current.id} className={PANE_BODY_STYLE}>
        {content}
      </TabPanel>
    </Tabs>
  );
}

function StepNotices({ node }: { node: StepNode }): ReactNode {
  const { run, step } = node;
  // A step that the run's deadline cut off has no error of its own.
  const error = step.error ?? (step.status === "timed_out" ? run.error : null);
  return (
    <>
      <ErrorNotice error={error} status={step.status} />
      {isHandled(node) && (
        <Callout tone="info" icon={Split} title="The failure was handled">
          The run went on along this step’s error branch.
        </Callout>
      )}
      <FailedTries node={node} />
      <Warnings warnings={step.warnings} />
      <OriginNotice node={node} />
      {step.attempts > 1 && (
        <Callout tone="warning" icon={RotateCw} title={`Attempt ${step.attempts}`}>
          The server stopped in the middle of this step. The request that was in flight was made
          again; nothing that had finished was repeated.
        </Callout>
      )}
    </>
  );
}
