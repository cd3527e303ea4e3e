"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { FileChip } from "@/components/files/file-chip";
import { isFileValue } from "@/lib/core/file";
import { abridged, cutText } from "@/lib/core/json";
import { cn } from "./cn";
import { CopyButton } from "./copy-button";
import { DownloadButton } from "./download-button";
import { countOf } from "./format-number";
import { MoreText } from "./more-text";

const ENTRIES_AT_ONCE = 100;
const PREVIEW_LENGTH = 600;
/** Containers this large open one level only, so the first paint stays small. */
const CROWDED = 12;
/** Deeper levels are not indented further, or no room would be left for them. */
const MOST_INDENTS = 16;

interface JsonViewProps {
  value: unknown;
  /** How many levels start unfolded. */
  openDepth?: number;
  className?: string;
}

/** Draws only what is unfolded, so a value of many megabytes costs no more than a small one. */
export function JsonView({ value, openDepth = 3, className }: JsonViewProps): ReactNode {
  const text = (): string => JSON.stringify(value ?? null, null, 2);
  return (
    <div className={cn("min-h-9 rounded-md border bg-subtle p-2 font-mono text-xs/5", className)}>
      <div className="float-right -mt-1 -mr-1 flex">
        <DownloadButton label="Download JSON" fileName="value.json" text={text} />
        <CopyButton label="Copy JSON" text={text} />
      </div>
      <Entry value={value} openDepth={openDepth} level={0} />
    </div>
  );
}

interface EntryProps<Value = unknown> {
  name?: string;
  value: Value;
  openDepth: number;
  level: number;
}

function Entry(props: EntryProps): ReactNode {
  const { name, value } = props;
  if (isFileValue(value)) {
    return (
      <>
        <Container {...props} value={value} openDepth={0} />
        <div className="pb-1 pl-4">
          <FileChip file={value} />
        </div>
      </>
    );
  }
  if (typeof value === "object" && value !== null) return <Container {...props} value={value} />;
  return (
    <Leaf name={name}>
      {typeof value === "string" ? (
        <Text text={value} />
      ) : (
        <span className={typeof value === "number" ? "text-info" : "text-plum"}>
          {JSON.stringify(value ?? null)}
        </span>
      )}
    </Leaf>
  );
}

function Leaf({ name, children }: { name?: string; children: ReactNode }): ReactNode {
  return (
    <div className="pl-4 wrap-anywhere whitespace-pre-wrap">
      <Name name={name} />
      {children}
    </div>
  );
}

function Container({ name, value, openDepth, level }: EntryProps<object>): ReactNode {
  const keys = useMemo(() => (Array.isArray(value) ? null : Object.keys(value)), [value]);
  const size = (keys ?? (value as unknown[])).length;
  if (size === 0)
    return (
      <Leaf name={name}>
        <span className="text-plum">{keys ? "{}" : "[]"}</span>
      </Leaf>
    );
  const count = countOf(size, keys ? "key" : "item");

  function entry(index: number): ReactNode {
    const key = keys?.[index] ?? String(index);
    const depth = size > CROWDED ? 0 : openDepth - 1;
    const inner = (value as Record<string, unknown>)[key];
    return <Entry key={key} name={key} value={inner} openDepth={depth} level={level + 1} />;
  }

  return (
    <Fold
      name={name}
      summary={keys ? `{ ${count} }` : `[ ${count} ]`}
      startsOpen={openDepth > 0}
      isFlat={level >= MOST_INDENTS}
    >
      <Range from={0} to={size} entry={entry} />
    </Fold>
  );
}

interface RangeProps {
  from: number;
  to: number;
  entry: (index: number) => ReactNode;
}

/** Many entries come in folded parts, so that any of them is a few clicks away. */
function Range({ from, to, entry }: RangeProps): ReactNode {
  let size = 1;
  while (size * ENTRIES_AT_ONCE < to - from) size *= ENTRIES_AT_ONCE;
  return Array.from({ length: Math.ceil((to - from) / size) }, (_, index) => {
    const start = from + index * size;
    if (size === 1) return entry(start);
    const end = Math.min(to, start + size);
    const summary = `${start.toLocaleString("en")} … ${(end - 1).toLocaleString("en")}`;
    return (
      <Fold key={start} summary={summary} startsOpen={start === 0}>
        <Range from={start} to={end} entry={entry} />
      </Fold>
    );
  });
}

interface FoldProps {
  name?: string;
  summary: string;
  startsOpen?: boolean;
  isFlat?: boolean;
  children: ReactNode;
}

function Fold({ name, summary, startsOpen = false, isFlat, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(startsOpen);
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
          className={cn("mr-1 size-3 shrink-0 text-ink-faint", open && "rotate-90")}
        />
        <span className="wrap-anywhere">
          <Name name={name} />
          <span className="text-ink-faint">{summary}</span>
        </span>
      </button>
      {open && <div className={cn(!isFlat && "ml-1.5 border-l pl-1")}>{children}</div>}
    </div>
  );
}

function Name({ name }: { name?: string }): ReactNode {
  if (name === undefined) return null;
  const preview = abridged(name, PREVIEW_LENGTH);
  return <span className="text-ink-muted">{preview}: </span>;
}

function Text({ text }: { text: string }): ReactNode {
  const [shown, setShown] = useState(PREVIEW_LENGTH);
  return (
    <>
      <span className="text-success">{`"${cutText(text, shown)}${text.length > shown ? "…" : '"'}`}</span>
      <MoreText text={text} shown={shown} onShow={setShown} className="ml-4" />
    </>
  );
}
