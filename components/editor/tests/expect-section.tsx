import type { ReactNode } from "react";
import { FieldError } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { statusLook } from "@/components/ui/status";
import { listOf, objectOf, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { FINAL_STATUSES } from "@/lib/core/run";
import { unlessEmpty, withKey } from "../document/values";
import { useFieldError } from "../fields/field-scope";
import type { Form } from "../fields/form";
import { FieldGroup, PathField } from "../fields/path-field";
import { AddRow, RemoveRow } from "../fields/row-buttons";
import { Section } from "../fields/section";
import { ValueRow, ValueRows } from "../fields/value-rows";
import { ConditionRule } from "../forms/condition-rule";
import { PickTarget, TargetName } from "./pick-target";

const STATUSES = FINAL_STATUSES.map((value: string) => ({ value, label: statusLook(value).label }));
const NEW_RULE = { left: "", op: "contains", right: "" };

interface ListProps {
  path: string;
  items: Json[];
  onChange: (items: Json[]) => void;
}

export function ExpectSection({ path, config: test, set }: Form): ReactNode {
  const expect = objectOf(test.expect);
  const list = (key: string): ListProps => ({
    path: `${path}.expect.${key}`,
    items: listOf(expect[key]),
    onChange: (items) => set("expect", withKey(expect, key, unlessEmpty(items))),
  });
  return (
    <Section title="Expected">
      <PathField path={`${path}.expect.status`} label="Status" className="max-w-48">
        <Select
          options={STATUSES}
          value={textOf(expect.status ?? "succeeded")}
          onValueChange={(status) => set("expect", { ...expect, status })}
        />
      </PathField>
      <Calls {...list("calls")} label="Must call" add="Add call" withArguments />
      <Calls {...list("not_calls")} label="Must not call" add="Rule out a call" />
      <Steps
        path={`${path}.expect.steps`}
        steps={objectOf(expect.steps)}
        onChange={(steps) => set("expect", withKey(expect, "steps", unlessEmpty(steps)))}
      />
      <OutputRules {...list("output")} />
    </Section>
  );
}

interface CallsProps extends ListProps {
  label: string;
  add: string;
  withArguments?: boolean;
}

function Calls({ path, items, onChange, label, add, withArguments }: CallsProps): ReactNode {
  const hint = withArguments && "Only the arguments named here are compared.";
  return (
    <FieldGroup path={path} label={label} hint={hint}>
      {items.map((call, at) => (
        <Call
          key={at}
          path={`${path}.${at}`}
          call={call}
          onChange={withArguments ? (next) => onChange(items.with(at, next)) : undefined}
          onRemove={() => onChange(items.toSpliced(at, 1))}
        />
      ))}
      <PickTarget
        label={add}
        except={withArguments ? [] : items.map(textOf)}
        onPick={(slug) => onChange([...items, slug])}
      />
    </FieldGroup>
  );
}

interface CallProps {
  path: string;
  /** A slug, or an object with a slug and arguments. */
  call: Json;
  /** Absent where a call has no arguments. */
  onChange?: (call: Json) => void;
  onRemove: () => void;
}

function Call({ path, call, onChange, onRemove }: CallProps): ReactNode {
  const slug = textOf(call) || textOf(objectOf(call).slug);
  const error = useFieldError(path, { except: "unfinished" });
  const withArguments = (values: JsonObject): Json =>
    unlessEmpty(values) ? { slug, arguments: values } : slug;
  return (
    <div
      data-row
      data-path={path}
      role="group"
      aria-label={slug}
      className="rounded-lg border pr-1 pl-2.5"
    >
      <div className="flex items-center">
        <TargetName id={slug} />
        <RemoveRow label={`Remove ${slug}`} onRemove={onRemove} />
      </div>
      <div className="space-y-1.5 pr-1.5 pb-2.5 empty:hidden">
        {onChange && (
          <ValueRows
            literal
            path={`${path}.arguments`}
            noun="argument"
            values={objectOf(objectOf(call).arguments)}
            onChange={(values) => onChange(withArguments(values))}
          />
        )}
        {error && <FieldError>{error}</FieldError>}
      </div>
    </div>
  );
}

interface StepsProps {
  path: string;
  steps: JsonObject;
  onChange: (steps: JsonObject) => void;
}

function Steps({ path, steps, onChange }: StepsProps): ReactNode {
  const ids = Object.keys(steps);
  if (ids.length === 0) return null;
  return (
    <FieldGroup path={path} label="Must run" hint="Each with what its request must hold.">
      {ids.map((id) => (
        <ValueRow
          key={id}
          literal
          path={path}
          values={steps}
          name={id}
          label={`the step ${id}`}
          onChange={onChange}
        >
          <TargetName withNodes id={id} />
        </ValueRow>
      ))}
    </FieldGroup>
  );
}

function OutputRules({ path, items, onChange }: ListProps): ReactNode {
  return (
    <FieldGroup
      path={path}
      label="Output"
      hint="Each rule tests a path in the output, such as response or rows[0].id. $ is all of it."
    >
      {items.map((rule, at) => (
        <ConditionRule
          key={at}
          literal
          path={`${path}.${at}`}
          number={at + 1}
          rule={objectOf(rule)}
          onChange={(next) => onChange(items.with(at, next))}
          onRemove={() => onChange(items.toSpliced(at, 1))}
        />
      ))}
      <AddRow label="Add rule" onAdd={() => onChange([...items, NEW_RULE])} />
    </FieldGroup>
  );
}
