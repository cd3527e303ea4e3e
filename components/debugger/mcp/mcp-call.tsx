import type { ReactNode } from "react";
import type { SpanOf } from "../agent/agent-step";
import { ErrorNotice } from "../detail/notices";
import { OutputSection, ValueSection } from "../detail/value-section";
import { Fact, Facts } from "../facts";

export function McpCall({ span: { status, data } }: { span: SpanOf<"mcp"> }): ReactNode {
  return (
    <>
      <Facts>
        {data.server && <Fact label="Server">{data.server}</Fact>}
        <Fact label="Tool">
          <code>{data.tool}</code>
        </Fact>
        <Fact label="Asked in turn">{data.turn}</Fact>
      </Facts>
      <ErrorNotice error={data.error} status={status} />
      <ValueSection title="Arguments" value={data.arguments} />
      {!data.error && <OutputSection title="Result" of={{ status, output: data.output }} />}
    </>
  );
}
