import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ErrorNotice } from "../detail/notices";
import { OpenChild } from "../detail/open-child";
import { PaneBody, PaneHeader } from "../detail/pane";
import { OutputSection, ValueSection } from "../detail/value-section";
import { Fact, UsageFacts } from "../facts";
import { runQuery } from "../queries";
import { OriginNotice } from "../replay/origin";
import { CallApproval } from "../tasks/call-approval";
import type { CallNode } from "../trace/trace";
import { versionLabel } from "../wording";
import { type CallSpan, spansOf } from "./agent-step";
import { WithSpans } from "./with-spans";

export function CallDetail({ node }: { node: CallNode }): ReactNode {
  const { run, span, child } = node;
  const link = child && <OpenChild projectId={run.project_id} child={child} />;
  return (
    <>
      <PaneHeader node={node} sort={child ? "Child run" : "Call"} action={link}>
        <Fact label="Tool">
          <code>{span.name}</code>
        </Fact>
        {child && <Fact label="Version">{versionLabel(child.version)}</Fact>}
        {child && <ChildUsage id={child.id} />}
      </PaneHeader>
      <PaneBody>
        <OriginNotice node={node} />
        <WithSpans node={node} only={[node.span]}>
          {(spans) => (
            <Exchange run={run} call={spansOf(spans, "call").find(({ id }) => id === span.id)} />
          )}
        </WithSpans>
      </PaneBody>
    </>
  );
}

function ChildUsage({ id }: { id: string }): ReactNode {
  const { data } = useQuery(runQuery(id));
  return data && <UsageFacts usage={data.run.usage} />;
}

function Exchange({ run, call }: { run: CallNode["run"]; call: CallSpan | undefined }): ReactNode {
  if (!call) return null;
  const { status, data } = call;
  return (
    <>
      {data.approval && <CallApproval run={run} taskId={data.approval.task_id} />}
      <ErrorNotice error={data.error} status={status} />
      <ValueSection title="Arguments" value={data.arguments} />
      {!data.error && <OutputSection title="Result" of={{ status, output: data.output }} />}
    </>
  );
}
