import { type ReactNode, useId } from "react";
import { FieldError } from "@/components/ui/field";
import { optionsOf } from "../forms/options";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import { textOf, type Json } from "@/lib/core/json";
import { convertValue, valueKind, type ValueKind } from "../document/values";
import { useFieldError } from "./field-scope";
import { ParsedInput } from "./parsed-input";
import { readJson, readNumeric, showJson, showPlain } from "./readers";
import { ReferenceInput } from "./reference-input";
import { useTyped } from "./use-typed";

const KINDS = [
  { value: "text", label: "Text", description: "A reference alone keeps its own type" },
  { value: "number", label: "Number" },
  { value: "boolean", label: "Boolean" },
  { value: "json", label: "JSON", description: "A list, an object or null" },
] as const;

const LITERAL_KINDS = [{ value: "text", label: "Text" } as const, ...KINDS.slice(1)];

const TRUTHS = optionsOf({ true: "true", false: "false" });

interface TypedValueProps {
  path: string;
  /** What the value is called in the labels of its controls. */
  name: string;
  value: Json | undefined;
  onChange: (value: Json) => void;
  /** Its text is taken as it is, and holds no references. */
  literal?: boolean;
  /** What shares the first line with the choice of type. */
  before?: ReactNode;
  after?: ReactNode;
}

/** A value of any JSON type, which keeps that type until the builder picks another. */
export function TypedValue({ before, after, ...props }: TypedValueProps): ReactNode {
  const { path, name, value, onChange } = props;
  const [kind, setKind] = useTyped(value, valueKind);
  const error = useFieldError(path);
  const errorId = useId();

  function change(next: Json, nextKind: ValueKind = kind): void {
    setKind(nextKind, next);
    onChange(next);
  }

  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex items-start gap-1.5">
        {before}
        <Select
          aria-label={`Type of ${name}`}
          className="w-24 shrink-0"
          options={props.literal ? LITERAL_KINDS : KINDS}
          value={kind}
          onValueChange={(next) => change(convertValue(value, next), next)}
        />
        {after}
      </div>
      <div data-path={path} className="space-y-1">
        <ValueControl
          {...props}
          key={kind}
          kind={kind}
          onChange={change}
          errorId={error && errorId}
        />
        {error && <FieldError id={errorId}>{error}</FieldError>}
      </div>
    </div>
  );
}

interface ValueControlProps extends TypedValueProps {
  kind: ValueKind;
  errorId: string | undefined;
}

function ValueControl({
  kind,
  path,
  name,
  value = "",
  onChange,
  errorId,
  literal,
}: ValueControlProps): ReactNode {
  const aria = {
    "aria-label": `Value of ${name}`,
    "aria-invalid": Boolean(errorId),
    "aria-describedby": errorId,
  };
  const parsed = { ...aria, path, value, onChange };
  if (kind === "number")
    return <ParsedInput<Json> {...parsed} show={showPlain} read={readNumeric} />;
  if (kind === "json")
    return <ParsedInput<Json> {...parsed} show={showJson} read={readJson} multiline />;
  if (kind === "text" && literal) {
    return (
      <Textarea
        {...aria}
        rows={1}
        className="block min-h-8 resize-none py-1.25"
        value={textOf(value)}
        onChange={({ target }) => onChange(target.value)}
      />
    );
  }
  if (kind === "text") {
    return (
      <ReferenceInput
        {...aria}
        placeholder="Text or {{ a reference }}"
        value={textOf(value)}
        onChange={onChange}
      />
    );
  }
  return (
    <Select
      {...aria}
      options={TRUTHS}
      value={showPlain(value)}
      onValueChange={(it) => onChange(it === "true")}
    />
  );
}
