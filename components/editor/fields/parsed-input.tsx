import { type AriaAttributes, type ChangeEvent, type ReactNode, useEffect, useState } from "react";
import { cn } from "@/components/ui/cn";
import { Input } from "@/components/ui/input";
import { Textarea } from "@/components/ui/textarea";
import { useUnfinished } from "./field-scope";
import type { Reading } from "./readers";
import { useTyped } from "./use-typed";

interface ParsedInputProps<Value> extends AriaAttributes {
  path: string;
  value: Value;
  onChange: (value: Value) => void;
  show: (value: Value) => string;
  read: (text: string) => Reading<Value>;
  multiline?: boolean;
  placeholder?: string;
  className?: string;
}

/** Text that stands for a value. While it cannot be read, the last value that could stays, and the text is kept. */
export function ParsedInput<Value>(props: ParsedInputProps<Value>): ReactNode {
  const { path, value, onChange, show, read, multiline, className, ...rest } = props;
  const [kept, keep] = useUnfinished(path);
  const [{ text, fault }, setTyped] = useTyped(value, (it) => ({
    text: kept?.text ?? show(it),
    fault: kept?.message ?? null,
  }));
  useEffect(() => keep(fault === null ? null : { text, message: fault }), [keep, text, fault]);

  const [lastKept, setLastKept] = useState(kept);
  if (lastKept !== kept) {
    setLastKept(kept);
    const isDiscarded = !kept && fault !== null && lastKept?.path === path;
    if (isDiscarded) setTyped({ text: show(value), fault: null }, value);
  }

  function type({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void {
    const reading = read(target.value);
    if ("fault" in reading) return setTyped({ text: target.value, fault: reading.fault }, value);
    setTyped({ text: target.value, fault: null }, reading.value);
    onChange(reading.value);
  }

  const shared = { ...rest, value: text, onChange: type, spellCheck: false, autoComplete: "off" };
  if (!multiline) return <Input {...shared} className={className} />;
  return <Textarea {...shared} className={cn("font-mono text-xs/5", className)} />;
}
