"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useId, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { FieldError } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { Input } from "@/components/ui/input";
import { optionsOf } from "@/components/editor/forms/options";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { AttributeRow, RowProblem } from "./attribute-rows";

const FORMATS = optionsOf({ text: "Text", json: "JSON" });

interface AttributeFieldsProps {
  rows: AttributeRow[];
  onChange: (rows: AttributeRow[]) => void;
  problem: RowProblem | null;
}

export function AttributeFields({ rows, onChange, problem }: AttributeFieldsProps): ReactNode {
  const [addedId, setAddedId] = useState<number | null>(null);
  const addButton = useRef<HTMLButtonElement>(null);

  function add(): void {
    const id = (rows.at(-1)?.id ?? 0) + 1;
    setAddedId(id);
    onChange([...rows, { id, name: "", text: "", format: "text" }]);
  }

  function remove(row: AttributeRow): void {
    onChange(rows.filter((it) => it !== row));
    addButton.current?.focus();
  }

  return (
    <fieldset className="min-w-0">
      <legend className="font-medium">Attributes</legend>
      <p className="mt-0.5 text-xs text-ink-faint">
        What workflows may trust about this person, such as{" "}
        <code className="font-mono whitespace-nowrap">{"{{ user.attributes.employee_id }}"}</code>.
        Only an admin can change them.
      </p>
      {rows.map((row, index) => (
        <AttributeLine
          key={row.id}
          row={row}
          label={`attribute ${index + 1}`}
          isNew={row.id === addedId}
          problem={problem?.id === row.id ? problem : null}
          onChange={(change) => onChange(rows.with(index, { ...row, ...change }))}
          onRemove={() => remove(row)}
        />
      ))}
      <Button ref={addButton} size="sm" className="mt-2" onClick={add}>
        <Plus />
        Add attribute
      </Button>
    </fieldset>
  );
}

interface AttributeLineProps {
  row: AttributeRow;
  label: string;
  isNew: boolean;
  problem: RowProblem | null;
  onChange: (change: Partial<AttributeRow>) => void;
  onRemove: () => void;
}

function AttributeLine(props: AttributeLineProps): ReactNode {
  const { row, label, isNew, problem, onChange, onRemove } = props;
  const errorId = useId();
  const blamed = { "aria-invalid": true, "aria-describedby": errorId };
  return (
    <div className="mt-2 space-y-1">
      <div className="grid grid-cols-2 items-center gap-2 sm:grid-cols-[2fr_3fr_auto_auto]">
        <Input
          aria-label={`Name of ${label}`}
          autoFocus={isNew}
          autoComplete="off"
          spellCheck={false}
          placeholder="employee_id"
          value={row.name}
          onChange={(event) => onChange({ name: event.target.value })}
          {...(problem?.field === "name" && blamed)}
        />
        <Input
          aria-label={`Value of ${label}`}
          autoComplete="off"
          spellCheck={false}
          placeholder="Value"
          value={row.text}
          onChange={(event) => onChange({ text: event.target.value })}
          {...(problem?.field === "text" && blamed)}
        />
        <SegmentedControl
          label={`Format of ${label}`}
          value={row.format}
          onValueChange={(format) => onChange({ format })}
          options={FORMATS}
        />
        <IconButton label={`Remove ${label}`} size="sm" className="ml-auto" onClick={onRemove}>
          <X />
        </IconButton>
      </div>
      {problem && <FieldError id={errorId}>{problem.message}</FieldError>}
    </div>
  );
}
