import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { NotLoaded } from "@/components/ui/load-error";
import { Fact, UsageFacts } from "../facts";
import type { LoadedRun } from "../loaded-run";
import { runQuery } from "../queries";
import type { ChildNode, RunNode } from "../trace/trace";
import { ErrorNotice } from "./notices";
import { OpenChild } from "./open-child";
import { PaneBody, PaneHeader } from "./pane";
import { Usage } from "./usage";
import { OutputSection, ValueSection } from "./value-section";
import { WithValues } from "./with-values";

export function RunDetail({ node }: { node: RunNode }): ReactNode {
  const { run } = node;
  return (
    <>
      <PaneHeader node={node} sort="Run" action={<CopyButton label="Copy run id" text={run.id} />}>
        <Fact label="Id">
          <code>{run.id}</code>
        </Fact>
      </PaneHeader>
      <PaneBody>
        <Outcome run={run} outline={node.outline} />
      </PaneBody>
    </>
  );
}

export function ChildDetail({ node }: { node: ChildNode }): ReactNode {
  const { data, error, refetch } = useQuery(runQuery(node.child.id));
  const link = <OpenChild projectId={node.run.project_id} child={node.child} />;
  return (
    <>
      <PaneHeader node={node} sort="Child run" action={link}>
        {data && <UsageFacts usage={data.run.usage} />}
      </PaneHeader>
      <PaneBody>
        {(error || !data) && <NotLoaded noun="run" query={{ error, refetch }} />}
        {data && <Outcome {...data} />}
      </PaneBody>
    </>
  );
}

function Outcome({ run, outline }: Pick<LoadedRun, "run" | "outline">): ReactNode {
  return (
    <>
      <ErrorNotice error={run.error} status={run.status} />
      <WithValues run={run}>
        {(values) => (
          <>
            <ValueSection title="Input" value={values.input} />
            <OutputSection of={values} />
          </>
        )}
      </WithValues>
      <Usage run={run} outline={outline} />
    </>
  );
}
