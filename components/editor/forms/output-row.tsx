import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { FieldError } from "@/components/ui/field";
import { listOf, type JsonObject } from "@/lib/core/json";
import { useFieldError } from "../fields/field-scope";
import { formOf } from "../fields/form";
import { OutputNameInput } from "../fields/name-input";
import { showPlain } from "../fields/readers";
import { RemoveRow } from "../fields/row-buttons";
import {
  ChoicesField,
  DescriptionInput,
  OtherKeywords,
  takesChoices,
  TypeSelect,
} from "./schema-keywords";

const SHOWN_KEYWORDS = ["type", "description", "enum"];

interface OutputRowProps {
  index: number;
  name: string;
  taken: string[];
  reference: string;
  field: JsonObject;
  /** Undefined removes it. */
  onChange: (field: JsonObject | undefined) => void;
}

export function OutputRow(props: OutputRowProps): ReactNode {
  const { index, name, taken, reference, field, onChange } = props;
  const path = `config.output_fields.${name}`;
  const error = useFieldError(path, { exact: true });
  const keywords = { name, field, onChange };
  return (
    <div
      data-row
      data-path={path}
      className="flex flex-col gap-1.5 rounded-lg border bg-subtle p-2 pb-1"
    >
      <div className="flex items-start gap-1.5">
        <OutputNameInput
          label={`Name of output ${index + 1}`}
          name={name}
          taken={taken}
          invalid={Boolean(error)}
        />
        <TypeSelect {...keywords} />
        <RemoveRow label={`Remove output ${name}`} onRemove={() => onChange(undefined)} />
      </div>
      {error && <FieldError>{error}</FieldError>}
      <DescriptionInput {...keywords} placeholder="What the model should put here" />
      {takesChoices(field) && (
        <details className="group/field">
          <summary className="flex h-5 w-fit max-w-full list-none items-center gap-0.5 rounded-sm pl-0.5 text-xs text-ink-muted hover:text-ink">
            <span className="truncate">{choicesInWords(field)}</span>
            <ChevronRight aria-hidden className="size-3.5 shrink-0 group-open/field:rotate-90" />
          </summary>
          <div key={showPlain(field.type)} className="mt-1">
            <ChoicesField {...formOf(path, field, onChange)} />
          </div>
        </details>
      )}
      <OtherKeywords keywords={Object.keys(field).filter((it) => !SHOWN_KEYWORDS.includes(it))} />
      <div className="border-t pt-1">
        <OutputReference reference={reference} />
      </div>
    </div>
  );
}

function choicesInWords(field: JsonObject): string {
  const choices = listOf(field.enum).map(showPlain);
  return choices.length > 0 ? `Choices: ${choices.join(", ")}` : "Limit to choices";
}

export function OutputReference({ reference }: { reference: string }): ReactNode {
  return (
    <div className="flex items-center gap-1.5 pl-0.5">
      <code className="min-w-0 flex-1 font-mono text-xs wrap-anywhere text-ink-muted select-all">
        {reference}
      </code>
      <CopyButton text={reference} label={`Copy ${reference}`} />
    </div>
  );
}
