import { type ReactNode, useState } from "react";
import { Field } from "@/components/ui/field";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Textarea } from "@/components/ui/textarea";
import type { Json } from "@/lib/core/json";

const FORMATS = [
  { value: "text", label: "Text" },
  { value: "json", label: "JSON" },
] as const;

const FORMAT_HINTS = {
  text: "Kept exactly as typed. Choose JSON for a number, true or false, a list or an object.",
  json: 'Such as 25, true, ["a", "b"] or { "region": "eu" }.',
};

interface ValueField {
  /** As JSON text, which may not be valid. */
  json: string;
  field: (error: string | undefined) => ReactNode;
}

/** A value that is typed as text or as JSON. */
export function useValueField(saved: Json): ValueField {
  const [format, setFormat] = useState<"text" | "json">(
    typeof saved === "string" ? "text" : "json",
  );
  const [text, setText] = useState(
    typeof saved === "string" ? saved : JSON.stringify(saved, null, 2),
  );
  const field = (error: string | undefined): ReactNode => (
    <Field label="Value" error={error} hint={FORMAT_HINTS[format]} className="relative">
      <Textarea
        className={format === "json" ? "font-mono text-xs" : undefined}
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      {/* After the text, so that the dialog and Tab both come to the text first. */}
      <SegmentedControl
        label="Format"
        className="absolute -top-1.5 right-0"
        value={format}
        onValueChange={setFormat}
        options={FORMATS}
      />
    </Field>
  );
  return { json: format === "text" ? JSON.stringify(text) : text, field };
}
