"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { FileChip } from "@/components/files/file-chip";
import { isFileValue } from "@/lib/contract/file";
import { cutText } from "@/lib/contract/json";
import { cn } from "./cn";
import { CopyButton } from "./copy-button";

const ENTRIES_AT_ONCE = 50;
const PREVIEW_LENGTH = 600;
/** Containers this large open one level only, so the first paint stays small. */
const CROWDED = 12;

interface JsonViewProps {
  value: unknown;
  /** How many levels start unfolded. */
  openDepth?: number;
  className?: string;
}

/** Draws only what is unfolded, so a value of many megabytes costs no more than a small one. */
export function JsonView({ value, openDepth = 3, className }: JsonViewProps): ReactNode {
  return (
    <div
      className={cn(
        "relative min-h-9 rounded-md border bg-subtle py-2 pr-9 pl-2 font-mono text-xs/5",
        className,
      )}
    >
      <Entry value={value} openDepth={openDepth} />
      <CopyButton
        label="Copy JSON"
        text={() => JSON.stringify(value ?? null, null, 2)}
        className="absolute top-1 right-1"
      />
    </div>
  );
}

interface EntryProps<Value = unknown> {
  name?: string;
  value: Value;
  openDepth: number;
}

function Entry({ name, value, openDepth }: EntryProps): ReactNode {
  if (isFileValue(value)) {
    return (
      <>
        <Container name={name} value={value} openDepth={0} />
        <div className="pb-1 pl-4">
          <FileChip file={value} />
        </div>
      </>
    );
  }
  if (typeof value === "object" && value !== null && hasEntries(value)) {
    return <Container name={name} value={value} openDepth={openDepth} />;
  }
  return (
    <div className="pl-4 wrap-anywhere whitespace-pre-wrap">
      <Name name={name} />
      {typeof value === "string" ? (
        <Text text={value} />
      ) : (
        <span className={typeof value === "number" ? "text-info" : "text-plum"}>
          {JSON.stringify(value ?? null)}
        </span>
      )}
    </div>
  );
}

function hasEntries(value: object): boolean {
  return (Array.isArray(value) ? value : Object.keys(value)).length > 0;
}

function Container({ name, value, openDepth }: EntryProps<object>): ReactNode {
  const [open, setOpen] = useState(openDepth > 0);
  const [shown, setShown] = useState(ENTRIES_AT_ONCE);
  const keys = useMemo(() => (Array.isArray(value) ? null : Object.keys(value)), [value]);
  const size = (keys ?? (value as unknown[])).length;
  const count = `${size.toLocaleString("en")} ${keys ? "key" : "item"}${size === 1 ? "" : "s"}`;
  const visibleKeys = Array.from(
    { length: Math.min(size, shown) },
    (_, index) => keys?.[index] ?? String(index),
  );
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex min-h-6 items-center rounded-sm pr-1 text-left hover:bg-muted"
      >
        <ChevronRight
          aria-hidden
          className={cn("mr-1 size-3 text-ink-faint", open && "rotate-90")}
        />
        <span className="wrap-anywhere">
          <Name name={name} />
          <span className="text-ink-faint">{keys ? `{ ${count} }` : `[ ${count} ]`}</span>
        </span>
      </button>
      {open && (
        <div className="ml-1.5 border-l pl-1">
          {visibleKeys.map((key) => (
            <Entry
              key={key}
              name={key}
              value={(value as Record<string, unknown>)[key]}
              openDepth={size > CROWDED ? 0 : openDepth - 1}
            />
          ))}
          {size > shown && (
            <More left={size - shown} unit="entries" onClick={() => setShown(shown * 4)} />
          )}
        </div>
      )}
    </div>
  );
}

function Name({ name }: { name?: string }): ReactNode {
  if (name === undefined) return null;
  const preview = name.length > PREVIEW_LENGTH ? `${cutText(name, PREVIEW_LENGTH)}…` : name;
  return <span className="text-ink-muted">{preview}: </span>;
}

function Text({ text }: { text: string }): ReactNode {
  const [shown, setShown] = useState(PREVIEW_LENGTH);
  const left = text.length - shown;
  return (
    <>
      <span className="text-success">{`"${cutText(text, shown)}${left > 0 ? "…" : '"'}`}</span>
      {left > 0 && <More left={left} unit="characters" onClick={() => setShown(shown * 8)} />}
    </>
  );
}

function More({
  left,
  unit,
  onClick,
}: {
  left: number;
  unit: string;
  onClick: () => void;
}): ReactNode {
  return (
    <button type="button" onClick={onClick} className="ml-4 min-h-6 link font-sans">
      Show more ({left.toLocaleString("en")} {unit} left)
    </button>
  );
}
