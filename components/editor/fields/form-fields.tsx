// Labelled controls that each edit one key of a form, and show its problems.
import type { ComponentProps, ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Input } from "@/components/ui/input";
import { Select, type SelectOption } from "@/components/ui/select";
import { Switch } from "@/components/ui/switch";
import { Textarea } from "@/components/ui/textarea";
import { objectOf, textOf, type Json } from "@/lib/core/json";
import { pathOf, type Form } from "./form";
import { ParsedInput } from "./parsed-input";
import { FieldGroup, PathField } from "./path-field";
import { optional, readNumeric, showPlain, type Reading } from "./readers";
import { ReferenceInput } from "./reference-input";
import { ValueRows } from "./value-rows";

export interface KeyProps {
  form: Form;
  name: string;
  label: string;
  hint?: ReactNode;
}

interface ControlProps extends KeyProps {
  action?: ReactNode;
  placeholder?: string;
  className?: string;
}

interface TextProps extends ControlProps {
  /** When it is emptied, its key stays. Otherwise that is left out. */
  keepsKey?: boolean;
}

export function KeyField(props: KeyProps & Partial<ComponentProps<typeof PathField>>): ReactNode {
  const { form, name, label, hint, action, inline, children } = props;
  return <PathField path={pathOf(form, name)} {...{ label, hint, action, inline, children }} />;
}

function setText({ form, name, keepsKey }: TextProps, text: string): void {
  form.set(name, text || (keepsKey ? "" : undefined));
}

/** Text that holds no references. `code` is for names and paths. */
export function TextField(props: TextProps & { code?: boolean; multiline?: boolean }): ReactNode {
  const { form, name, placeholder, className, code, multiline } = props;
  const Control = multiline ? Textarea : Input;
  return (
    <KeyField {...props}>
      <Control
        autoComplete="off"
        spellCheck={code ? false : undefined}
        className={cn(code && "font-mono text-xs", className)}
        placeholder={placeholder}
        value={textOf(form.config[name])}
        onChange={({ target }) => setText(props, target.value)}
      />
    </KeyField>
  );
}

/** Text that may hold references or, if `bare`, is one. */
export function ReferenceField(
  props: TextProps & { bare?: boolean; singleLine?: boolean },
): ReactNode {
  const { form, name, placeholder, className, bare, singleLine } = props;
  return (
    <KeyField {...props}>
      <ReferenceInput
        {...{ placeholder, className, bare, singleLine }}
        value={textOf(form.config[name])}
        onChange={(text) => setText(props, text)}
      />
    </KeyField>
  );
}

interface ChoiceProps extends ControlProps {
  options: readonly SelectOption[];
  /** For a choice that is not simply the key's text. */
  value?: string;
  onChange?: (value: string) => void;
}

/** The option with an empty value leaves the key out. */
export function ChoiceField(props: ChoiceProps): ReactNode {
  const { form, name, options, placeholder, className, value, onChange } = props;
  return (
    <KeyField {...props}>
      <Select
        {...{ options, placeholder, className }}
        value={value ?? textOf(form.config[name] ?? form.defaults?.[name])}
        onValueChange={onChange ?? ((chosen) => form.set(name, chosen || undefined))}
      />
    </KeyField>
  );
}

/** In its default position it leaves the key out. */
export function SwitchField(props: KeyProps): ReactNode {
  const { form, name } = props;
  const byDefault = form.defaults?.[name] === true;
  return (
    <KeyField inline {...props}>
      <Switch
        checked={form.config[name] === !byDefault ? !byDefault : byDefault}
        onCheckedChange={(isOn) => form.set(name, isOn === byDefault ? undefined : isOn)}
      />
    </KeyField>
  );
}

interface ParsedProps extends ControlProps {
  show?: (value: Json | undefined) => string;
  read: (text: string) => Reading<Json>;
  multiline?: boolean;
}

/** Text that stands for a value. Left empty, it leaves the key out. */
export function ParsedField(props: ParsedProps): ReactNode {
  const { form, name, placeholder, className, multiline, show = showPlain, read } = props;
  return (
    <KeyField {...props}>
      <ParsedInput<Json | undefined>
        {...{ placeholder, className, multiline, show }}
        path={pathOf(form, name)}
        value={form.config[name]}
        onChange={(value) => form.set(name, value)}
        read={optional(read)}
      />
    </KeyField>
  );
}

/** Left empty, it shows the default. */
export function NumberField(props: ControlProps): ReactNode {
  return (
    <ParsedField
      {...props}
      className="w-28 tabular-nums"
      placeholder={props.placeholder ?? showPlain(props.form.defaults?.[props.name])}
      show={(value) => showPlain(value ?? undefined)}
      read={readNumeric}
    />
  );
}

/** An object, as one row for each key. `noun` is what a row is called. */
export function ValuesField(props: KeyProps & { noun: string; areOutputs?: boolean }): ReactNode {
  const { form, name, label, hint, noun, areOutputs } = props;
  const path = pathOf(form, name);
  return (
    <FieldGroup path={path} label={label} hint={hint}>
      <ValueRows
        path={path}
        noun={noun}
        areOutputs={areOutputs}
        values={objectOf(form.config[name])}
        onChange={(values) => form.set(name, values)}
      />
    </FieldGroup>
  );
}
