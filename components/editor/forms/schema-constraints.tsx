import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { JsonObject } from "@/lib/core/json";
import { isFileField } from "@/lib/core/workflow/input-schema";
import { itemsOf, mainTypeOf } from "../document/schema-fields";
import { formOf } from "../fields/form";
import { TextField, ParsedField } from "../fields/form-fields";
import { showPlain } from "../fields/readers";
import { ChoicesField, OtherKeywords, readerFor, takesChoices } from "./schema-keywords";
import { limitKeywords, SchemaLimits } from "./schema-limits";

interface ConstraintsProps {
  path: string;
  field: JsonObject;
  /** It is the schema of a list's items, which have no label, description or default. */
  isItem?: boolean;
  onChange: (field: JsonObject) => void;
}

/** The keywords that have a control outside the fold. */
function keywordsAbove(field: JsonObject, isItem: boolean): string[] {
  return [
    "type",
    ...(isItem ? [] : ["description"]),
    ...(mainTypeOf(field) === "object" ? ["properties", "required"] : []),
    ...(itemsOf(field) ? ["items"] : []),
  ];
}

function keywordInWords(keyword: string): string {
  if (keyword === "enum") return "choices";
  return keyword === "title" ? "label" : keyword.replace(/[A-Z]/g, (it) => ` ${it.toLowerCase()}`);
}

/** The fold of a field. It sits at the end of the line above it. */
export function Constraints({
  path,
  field,
  isItem = false,
  onChange,
}: ConstraintsProps): ReactNode {
  const form = formOf(path, field, onChange);
  const type = mainTypeOf(field);
  const hasDefault = !isItem && !isFileField(field);
  const above = keywordsAbove(field, isItem);
  const inUse = Object.keys(field).filter((keyword) => !above.includes(keyword));
  const shown = [
    ...limitKeywords(field),
    takesChoices(field) && "enum",
    hasDefault && "default",
    !isItem && "title",
  ];
  if (!shown.some(Boolean) && inUse.length === 0) return null;
  return (
    <details className={cn("[&[open]>summary>svg]:rotate-90", isItem ? "-mt-8.5" : "-mt-7.5")}>
      <summary className="ml-auto flex h-6 w-fit max-w-2/5 list-none items-center gap-0.5 rounded-sm text-xs text-ink-muted hover:text-ink">
        <span className="truncate first-letter:uppercase">
          {inUse.map(keywordInWords).join(", ") || "More"}
        </span>
        <ChevronRight aria-hidden className="size-3.5 shrink-0" />
      </summary>
      <div key={type} className="mt-2 flex flex-col gap-2.5 border-t pt-2">
        {!isItem && (
          <TextField
            form={form}
            name="title"
            label="Label in the form"
            placeholder="Made from its name"
          />
        )}
        {takesChoices(field) && <ChoicesField {...form} />}
        {hasDefault && (
          <ParsedField
            form={form}
            name="default"
            label="Default"
            hint="A field with a default may always be left out."
            placeholder={type === "boolean" ? "true or false" : undefined}
            show={type === "string" ? showPlain : (value) => JSON.stringify(value) ?? ""}
            read={readerFor(type)}
          />
        )}
        <SchemaLimits {...form} />
        <OtherKeywords keywords={inUse.filter((keyword) => !shown.includes(keyword))} />
      </div>
    </details>
  );
}
