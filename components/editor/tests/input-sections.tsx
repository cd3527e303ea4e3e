import { type ReactNode, useState } from "react";
import { type Draft, propertiesOf, toInput } from "@/components/run/input-draft";
import { InputFields } from "@/components/run/input-fields";
import { FieldError } from "@/components/ui/field";
import { optionsOf } from "../forms/options";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { objectOf, textOf, type JsonObject } from "@/lib/core/json";
import { DEFAULT_INPUT_SCHEMA } from "@/lib/core/workflow/input-schema";
import { unlessEmpty } from "../document/values";
import { useEditorState } from "../editor-context";
import { useFieldError } from "../fields/field-scope";
import type { Form } from "../fields/form";
import { TextField } from "../fields/form-fields";
import { NamesField } from "../fields/names-field";
import { ParsedInput } from "../fields/parsed-input";
import { FieldGroup } from "../fields/path-field";
import { readJsonObject, showJson } from "../fields/readers";
import { FoldedSection, Section } from "../fields/section";
import { useTyped } from "../fields/use-typed";
import { ValueRows } from "../fields/value-rows";
import { startSchema } from "../state/start-node";

const VIEWS = optionsOf({ form: "Form", json: "JSON" });

const USER_FIELDS = { user_id: "User id", user_name: "User’s name", user_email: "User’s email" };
const NO_ERRORS = new Map<string, string>();

export function InputSection({ path, config: test, set }: Form): ReactNode {
  const schema = useEditorState(startSchema) ?? DEFAULT_INPUT_SCHEMA;
  const input = objectOf(test.input);
  const fields = propertiesOf(schema).map(({ name }) => name);
  // The form would hide a key that Start does not have.
  const [view, setView] = useState<"form" | "json">(
    Object.keys(input).every((key) => fields.includes(key)) ? "form" : "json",
  );
  const [draft, setDraft] = useTyped<JsonObject, Draft>(input, (it) => it);
  const error = useFieldError(`${path}.input`);

  function fill(next: Draft): void {
    const value = toInput(schema, next);
    setDraft(next, value);
    set("input", value);
  }

  const views = (
    <SegmentedControl
      label="Show the test’s input as"
      options={VIEWS}
      value={view}
      onValueChange={setView}
    />
  );
  return (
    <Section title="Input" aside={views}>
      <div data-path={`${path}.input`} className="flex flex-col gap-3.5">
        {view === "json" ? (
          <ParsedInput<JsonObject>
            multiline
            aria-label="Input as JSON"
            aria-invalid={Boolean(error)}
            path={`${path}.input`}
            value={input}
            show={showJson}
            read={readJsonObject}
            onChange={(value) => set("input", value)}
          />
        ) : fields.length > 0 ? (
          <InputFields schema={schema} draft={draft} onChange={fill} path="" errors={NO_ERRORS} />
        ) : (
          <p className="text-ink-muted">This workflow asks for no input.</p>
        )}
        {error && <FieldError>{error}</FieldError>}
      </div>
    </Section>
  );
}

export function UserSection(form: Form): ReactNode {
  const { path, config: test, set } = form;
  return (
    <FoldedSection title="User" summary={textOf(test.user_id) || "None named"}>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] gap-3">
        {Object.entries(USER_FIELDS).map(([key, label]) => (
          <TextField key={key} form={form} name={key} label={label} />
        ))}
      </div>
      <NamesField form={form} name="user_groups" label="User’s groups" />
      <FieldGroup path={`${path}.user_attributes`} label="Attributes">
        <ValueRows
          literal
          path={`${path}.user_attributes`}
          noun="attribute"
          values={objectOf(test.user_attributes)}
          onChange={(values) => set("user_attributes", unlessEmpty(values))}
        />
      </FieldGroup>
    </FoldedSection>
  );
}
