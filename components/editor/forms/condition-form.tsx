import { ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { FieldError } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { Select } from "@/components/ui/select";
import { listOf, objectOf, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { NEW_RULE, RESERVED_BRANCHES } from "@/lib/nodes/condition/kind";
import { caseNames, newCase, removeCase, renameCase } from "../document/cases";
import { useEditorState } from "../editor-context";
import { useFieldError } from "../fields/field-scope";
import { NameInput } from "../fields/name-input";
import { FieldGroup } from "../fields/path-field";
import { AddRow, RemoveRow } from "../fields/row-buttons";
import { Section } from "../fields/section";
import { ConditionRule } from "./condition-rule";
import type { NodeFormProps } from "./node-form";
import { optionsOf } from "./options";

const MATCHES = optionsOf({ all: "All rules", any: "Any rule" });

export function ConditionForm({ nodeId, config, set }: NodeFormProps): ReactNode {
  const cases = listOf(config.cases);
  const change = (next: Json[]): void => set("cases", next);
  return (
    <Section>
      <FieldGroup
        path="config.cases"
        label="Cases"
        hint="The run takes the branch of the first case that is true, or “else” when none is."
      >
        {cases.map((_, index) => (
          <Case key={index} nodeId={nodeId} cases={cases} index={index} onChange={change} />
        ))}
        <AddRow label="Add case" onAdd={() => change([...cases, newCase(cases)])} />
      </FieldGroup>
    </Section>
  );
}

interface CaseProps {
  nodeId: string;
  cases: Json[];
  index: number;
  onChange: (cases: Json[]) => void;
}

function Case({ nodeId, cases, index, onChange }: CaseProps): ReactNode {
  const edit = useEditorState((state) => state.edit);
  const path = `config.cases.${index}`;
  const current = objectOf(cases[index]);
  const name = textOf(current.id);
  const rules = listOf(current.rules);
  const nameError = useFieldError(`${path}.id`);
  const rulesError = useFieldError(`${path}.rules`, { exact: true });
  const update = (part: JsonObject): void => onChange(cases.with(index, { ...current, ...part }));
  const moveUp = (): void => onChange(cases.toSpliced(index, 1).toSpliced(index - 1, 0, current));

  return (
    <div
      data-row
      data-path={path}
      role="group"
      aria-label={`Case ${index + 1}`}
      className="flex flex-col gap-2 rounded-lg border bg-subtle p-2"
    >
      <div className="flex items-start gap-1.5">
        <NameInput
          label={`Name of case ${index + 1}`}
          name={name}
          taken={[...caseNames(cases), ...RESERVED_BRANCHES]}
          invalid={Boolean(nameError)}
          onRename={(to) => edit(renameCase(nodeId, index, to), `${nodeId} ${path}.id`)}
        />
        {rules.length > 1 && (
          <Select
            aria-label="What must be true"
            className="w-24 shrink-0"
            options={MATCHES}
            value={textOf(current.match ?? "all")}
            onValueChange={(match) => update({ match })}
          />
        )}
        {index > 0 && (
          <IconButton
            label={`Try ${name} earlier`}
            className="w-7 [&_svg]:size-3.5"
            onClick={moveUp}
          >
            <ArrowUp />
          </IconButton>
        )}
        <RemoveRow label={`Remove ${name}`} onRemove={() => edit(removeCase(nodeId, index))} />
      </div>
      {nameError && <FieldError>{nameError}</FieldError>}
      {rules.map((rule, at) => (
        <ConditionRule
          key={at}
          path={`${path}.rules.${at}`}
          number={at + 1}
          rule={objectOf(rule)}
          onChange={(next) => update({ rules: rules.with(at, next) })}
          onRemove={() => update({ rules: rules.toSpliced(at, 1) })}
        />
      ))}
      <AddRow label="Add rule" onAdd={() => update({ rules: [...rules, NEW_RULE] })} />
      {rulesError && <FieldError>{rulesError}</FieldError>}
    </div>
  );
}
