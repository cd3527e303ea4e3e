import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { JsonView } from "@/components/ui/json-view";
import { isJsonObject, type Json } from "@/lib/core/json";
import type { OpenStep } from "../trace/trace";
import { InputOutput } from "./input-output";
import { LongText } from "./long-text";
import { Section } from "./pane";
import { OutputSection } from "./value-section";

const ADDRESS_PREVIEW = 300;

function isGiven(value: Json | undefined): boolean {
  return isJsonObject(value) ? Object.keys(value).length > 0 : value !== null;
}

export function HttpExchange({ node }: { node: OpenStep }): ReactNode {
  const { step } = node;
  const { method, url, ...rest } = isJsonObject(step.input)
    ? step.input
    : { method: null, url: null };
  // A step that failed while its request was being put together has none to show.
  if (typeof method !== "string" || typeof url !== "string") return <InputOutput node={node} />;
  return (
    <>
      <Section title="Request">
        <div className="flex gap-2 font-mono text-xs/5">
          <Badge tone="info">{method}</Badge>
          <LongText text={url} preview={ADDRESS_PREVIEW} />
        </div>
        {Object.values(rest).some(isGiven) && <JsonView value={rest} />}
      </Section>
      {/* The error quotes the response, if there was one. */}
      {!step.error && <OutputSection title="Response" of={step} />}
    </>
  );
}
