import type { ReactNode } from "react";
import { FileChip } from "@/components/files/file-chip";
import { labelOf } from "@/components/run/input-draft";
import { JsonView } from "@/components/ui/json-view";
import { isFileValue } from "@/lib/core/file";
import { type Json, type JsonObject, own, objectOf } from "@/lib/core/json";

interface ValueListProps {
  label: string;
  values: JsonObject;
  /** Gives the fields their titles. */
  schema?: JsonObject | null;
}

/** A call's arguments or a form's answers, whole: they are what is being decided. */
export function ValueList({ label, values, schema }: ValueListProps): ReactNode {
  const entries = Object.entries(values);
  if (entries.length === 0) return null;
  const fields = objectOf(schema?.properties);
  return (
    <div role="group" aria-label={label} className="@container rounded-md border bg-subtle">
      <dl className="divide-y">
        {entries.map(([name, value]) => (
          <div key={name} className="grid gap-x-3 px-3 py-2 @sm:grid-cols-[9rem_1fr]">
            <dt className="wrap-anywhere text-ink-muted">
              {labelOf({ name, schema: objectOf(own(fields, name)), required: false })}
            </dt>
            <dd className="min-w-0">
              <Value value={value} />
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function Value({ value }: { value: Json }): ReactNode {
  if (isFileValue(value)) return <FileChip file={value} />;
  if (typeof value === "object") return <JsonView value={value} />;
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return <span className="wrap-anywhere whitespace-pre-wrap">{value}</span>;
}
