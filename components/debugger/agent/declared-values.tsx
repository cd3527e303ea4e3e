import type { ReactNode } from "react";
import { JsonView } from "@/components/ui/json-view";
import { isJsonObject, type Json, type JsonObject, own } from "@/lib/core/json";
import { LongText } from "../detail/long-text";
import { Section } from "../detail/pane";

interface DeclaredValuesProps {
  title: string;
  /** As the node declares them. */
  fields: JsonObject;
  values: JsonObject;
  /** What stands under a field's name: where it came from, or how to refer to it. */
  noteOf: (name: string, field: JsonObject) => string;
}

export function DeclaredValues({ title, fields, values, noteOf }: DeclaredValuesProps): ReactNode {
  return (
    <Section title={title}>
      <dl className="divide-y rounded-lg border">
        {Object.entries(fields).map(([name, field]) => (
          <div
            key={name}
            className="grid gap-x-4 gap-y-1 px-3 py-2 sm:grid-cols-[12rem_minmax(0,1fr)]"
          >
            <dt className="wrap-anywhere">
              <span className="font-medium">{name}</span>
              <code className="block text-xs text-ink-faint">
                {noteOf(name, isJsonObject(field) ? field : {})}
              </code>
            </dt>
            <dd>
              <Value value={own(values, name)} />
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

function Value({ value }: { value: Json | undefined }): ReactNode {
  if (value === undefined) return <span className="text-ink-faint">No value</span>;
  if (typeof value === "string" && value !== "") return <LongText text={value} />;
  if (typeof value === "object" && value !== null) return <JsonView value={value} openDepth={2} />;
  return <code className="text-xs text-plum">{JSON.stringify(value)}</code>;
}
