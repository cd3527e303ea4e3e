import { type ReactNode, use, useEffect, useId, useRef } from "react";
import { FieldError } from "@/components/ui/field";
import { CodeInput } from "@/components/ui/input";
import { optionsOf } from "./options";
import { Select } from "@/components/ui/select";
import { own, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { OPERATOR_WORDS } from "@/lib/core/workflow/operator-words";
import type { Operator } from "@/lib/core/workflow/rule";
import { readNumber, withKey } from "../document/values";
import { useEditor } from "../editor-context";
import { FieldScope, useFieldError } from "../fields/field-scope";
import { ReferenceInput } from "../fields/reference-input";
import { RemoveRow } from "../fields/row-buttons";
import { TypedValue } from "../fields/typed-value";

const OPERATORS = optionsOf(OPERATOR_WORDS);

const WITHOUT_RIGHT: string[] = ["exists", "is_empty"] satisfies Operator[];
const ORDERING: string[] = ["gt", "gte", "lt", "lte"] satisfies Operator[];

/** By the type of the value to test. */
const FIRST_COMPARISONS: Record<string, Json> = { boolean: true, number: 0, integer: 0 };

interface ConditionRuleProps {
  path: string;
  number: number;
  rule: JsonObject;
  /** For a test: the left is a path in the output, and the right holds no references. */
  literal?: boolean;
  onChange: (rule: JsonObject) => void;
  onRemove: () => void;
}

export function ConditionRule({
  path,
  number,
  rule,
  literal,
  onChange,
  onRemove,
}: ConditionRuleProps): ReactNode {
  const leftError = useFieldError(`${path}.left`);
  const operatorError = useFieldError(`${path}.op`);
  const errorId = useId();
  const { store, autosave } = useEditor();
  const nodeId = use(FieldScope);

  const latest = useRef({ rule, onChange });
  useEffect(() => {
    latest.current = { rule, onChange };
  });

  /** An empty comparison takes the type of what was picked. */
  async function pickLeft(left: string): Promise<void> {
    onChange({ ...rule, left });
    const { referenceType } = await import("../document/reference-type");
    const type = referenceType(store.getState().draft, nodeId ?? "", left);
    const right = own(FIRST_COMPARISONS, type ?? "");
    const { rule: now, onChange: change } = latest.current;
    if (right !== undefined && now.left === left && now.right === "") change({ ...now, right });
  }

  const leftControl = {
    "aria-label": "Value to test",
    "aria-invalid": Boolean(leftError),
    "aria-describedby": leftError && errorId,
    value: textOf(rule.left),
  };
  const operator = (
    <Select
      aria-label="Test"
      aria-invalid={Boolean(operatorError)}
      options={OPERATORS}
      value={textOf(rule.op)}
      onValueChange={(op) => onChange(withKey({ ...rule, op }, "right", rightFor(op, rule.right)))}
    />
  );
  return (
    <div
      data-row
      data-path={path}
      role="group"
      aria-label={`Rule ${number}`}
      className="flex flex-col gap-1.5 border-t pt-2"
    >
      <div data-path={`${path}.left`} className="flex items-start gap-1.5">
        {literal ? (
          <CodeInput
            {...leftControl}
            placeholder="response"
            onChange={({ target }) => onChange({ ...rule, left: target.value })}
          />
        ) : (
          <ReferenceInput
            {...leftControl}
            bare
            placeholder="input.amount"
            onChange={(left) => onChange({ ...rule, left })}
            onPick={(left) => autosave.expect(pickLeft(left))}
          />
        )}
        <RemoveRow label={`Remove rule ${number}`} onRemove={onRemove} />
      </div>
      {leftError && <FieldError id={errorId}>{leftError}</FieldError>}
      {WITHOUT_RIGHT.includes(textOf(rule.op)) ? (
        operator
      ) : (
        <TypedValue
          path={`${path}.right`}
          name="the comparison"
          literal={literal}
          before={operator}
          value={rule.right}
          onChange={(right) => onChange({ ...rule, right })}
        />
      )}
      {operatorError && <FieldError>{operatorError}</FieldError>}
    </div>
  );
}

/** The value takes the type that its new test most likely needs. */
function rightFor(operator: string, right: Json | undefined = ""): Json | undefined {
  if (WITHOUT_RIGHT.includes(operator)) return undefined;
  if (typeof right !== "string" || right.includes("{{")) return right;
  if (operator === "in") return right === "" ? [] : [right];
  if (!ORDERING.includes(operator)) return right;
  return right === "" ? 0 : (readNumber(right) ?? right);
}
