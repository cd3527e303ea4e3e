import type { ReactNode } from "react";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { isJsonObject, objectOf, type Json } from "@/lib/core/json";
import { pathOf } from "../fields/form";
import type { KeyProps } from "../fields/form-fields";
import { FieldGroup } from "../fields/path-field";
import { TypedValue } from "../fields/typed-value";
import { useTyped } from "../fields/use-typed";
import { ValueRows } from "../fields/value-rows";

type Shape = "absent" | "fields" | "single";

interface ShapedFieldProps extends KeyProps {
  /** What it means to leave the value out: in a word or two, and in a sentence. */
  absent: { label: string; hint?: string };
}

const EMPTY: Record<Shape, Json | undefined> = { absent: undefined, fields: {}, single: "" };

function shapeOf(value: Json | undefined): Shape {
  if (value === undefined) return "absent";
  return isJsonObject(value) ? "fields" : "single";
}

/** A value that may be left out, be an object of named fields, or be anything else. */
export function ShapedField({ form, name, label, hint, absent }: ShapedFieldProps): ReactNode {
  const path = pathOf(form, name);
  const value = form.config[name];
  // Each shape remembers its value, so that looking at another one loses nothing.
  const [{ shape, earlier }, setView] = useTyped(value, (it) => ({
    shape: shapeOf(it),
    earlier: EMPTY,
  }));

  function change(next: Json | undefined, nextShape = shape): void {
    setView({ shape: nextShape, earlier: { ...earlier, [shape]: value } }, next);
    form.set(name, next);
  }

  return (
    <FieldGroup path={path} label={label} hint={hint} quiet={!isJsonObject(value)}>
      <SegmentedControl<Shape>
        label={`Shape of the ${name}`}
        className="w-full"
        value={shape}
        onValueChange={(next) => change(earlier[next], next)}
        options={[
          { value: "absent", label: absent.label },
          { value: "fields", label: "Fields" },
          { value: "single", label: "One value" },
        ]}
      />
      {shape === "absent" && absent.hint && <p className="text-xs text-ink-faint">{absent.hint}</p>}
      {shape === "fields" && (
        <ValueRows path={path} noun="field" values={objectOf(value)} onChange={change} />
      )}
      {shape === "single" && (
        <TypedValue path={path} name={`the ${name}`} value={value} onChange={change} />
      )}
    </FieldGroup>
  );
}
