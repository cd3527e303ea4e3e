import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { ActionError } from "@/components/api";
import { withLabel } from "@/components/form-errors";
import { Button } from "@/components/ui/button";
import { Field, type FieldProps } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";

/** Puts a control under its label, with what the server said of that key. */
type Cell = (key: string, label: string, control: FieldProps["children"]) => ReactNode;

interface SignOnRowsProps<Row> {
  title: string;
  description: ReactNode;
  noun: string;
  /** The list's key in the request. */
  path: string;
  rows: Row[];
  blank: Row;
  onChange: (rows: Row[]) => void;
  error: ActionError | null;
  fields: (row: Row, change: (part: Partial<Row>) => void, cell: Cell) => ReactNode;
}

/** A list of the page, whose rows are edited in place. */
export function SignOnRows<Row>(props: SignOnRowsProps<Row>): ReactNode {
  const { title, description, noun, path, rows, blank, onChange, error, fields } = props;

  function cellOf(index: number): Cell {
    return function cell(key, label, control) {
      const start = `${path}.${index}.${key}`;
      const problem = error?.problems?.find((it) => it.path.startsWith(start));
      return (
        <Field
          label={label}
          error={problem && withLabel(problem.message, problem.path, label)}
          className="flex-1 basis-36"
        >
          {control}
        </Field>
      );
    };
  }

  return (
    <section className="mb-4 card p-4">
      <h2 className="font-semibold">{title}</h2>
      <p className="mt-0.5 text-ink-muted">{description}</p>
      {rows.map((row, index) => (
        <fieldset
          key={index}
          aria-label={`${noun} ${index + 1}`}
          className="mt-3 flex min-w-0 flex-wrap items-start gap-3 border-t pt-3"
        >
          {fields(row, (part) => onChange(rows.with(index, { ...row, ...part })), cellOf(index))}
          <IconButton
            label={`Remove ${noun} ${index + 1}`}
            className="mt-6.5"
            onClick={() => onChange(rows.toSpliced(index, 1))}
          >
            <X />
          </IconButton>
        </fieldset>
      ))}
      <Button size="sm" className="mt-3" onClick={() => onChange([...rows, blank])}>
        <Plus />
        Add {noun}
      </Button>
    </section>
  );
}
