import { type ReactNode, useState } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { JsonView } from "@/components/ui/json-view";
import { optionsOf } from "@/components/editor/forms/options";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { isJsonObject, type Json } from "@/lib/core/json";
import { isFinal } from "@/lib/core/run";
import { LongText } from "./long-text";
import { Absent, Section } from "./pane";

const FORMATS = optionsOf({ text: "Text", json: "JSON" });

/** JSON, or for a lone `message` or `response` its text, with the JSON one click away. */
export function ValueSection({ title, value }: { title: string; value: Json }): ReactNode {
  const [format, setFormat] = useState<"text" | "json">("text");
  const prose = proseOf(value);
  const formats = prose && (
    <SegmentedControl
      label={`${title} format`}
      options={FORMATS}
      value={format}
      onValueChange={setFormat}
      className="ml-auto"
    />
  );
  return (
    <Section title={title} aside={formats}>
      {prose && format === "text" ? (
        <div className="relative rounded-md border py-2 pr-10 pl-3">
          <LongText {...prose} />
          <CopyButton label="Copy text" text={prose.text} className="absolute top-1 right-1" />
        </div>
      ) : (
        <JsonView value={value} />
      )}
    </Section>
  );
}

function proseOf(value: Json): { text: string; markdown: boolean } | null {
  if (!isJsonObject(value) || Object.keys(value).length !== 1) return null;
  const text = value.response ?? value.message;
  return typeof text === "string" && text ? { text, markdown: "response" in value } : null;
}

interface OutputSectionProps {
  title?: string;
  /** A run, a step or a call. */
  of: { status: string; output: Json };
}

export function OutputSection({ title = "Output", of }: OutputSectionProps): ReactNode {
  if (of.output !== null || of.status === "succeeded") {
    return <ValueSection title={title} value={of.output} />;
  }
  return (
    <Section title={title}>
      <Absent>{isFinal(of.status) ? "It ended without one." : "It has not finished yet."}</Absent>
    </Section>
  );
}
