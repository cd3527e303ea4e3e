import { type ReactNode, useMemo } from "react";
import { MarkedWords, type MarkedWordsProps } from "@/components/editor/publishing/marked-words";
import { wordDiff } from "@/components/editor/publishing/word-diff";
import type { Json } from "@/lib/core/json";
import { Paged } from "../detail/paged";
import { type Difference, differences, excerpts } from "./differences";
import { Sides } from "./sides";

const MOST = 500;

interface ValueDifferenceProps {
  /** What the two values are, such as "output". */
  noun: string;
  /** Said if there is no difference. */
  same: string;
  left: Json;
  right: Json;
}

/** Each place at which two values differ, with the words marked. */
export function ValueDifference({ noun, same, left, right }: ValueDifferenceProps): ReactNode {
  const found = useMemo(() => differences(left, right, MOST + 1), [left, right]);
  if (found.length === 0) return <p className="text-ink-muted">{same}</p>;
  return (
    <div className="space-y-2">
      <Paged label={`Differences in the ${noun}`} items={found.slice(0, MOST)}>
        {(shown) => shown.map((it, index) => <Place key={index} difference={it} noun={noun} />)}
      </Paged>
      {found.length > MOST && (
        <p className="text-xs text-ink-muted">Only the first {MOST} differences are listed.</p>
      )}
    </div>
  );
}

function Place({ difference, noun }: { difference: Difference; noun: string }): ReactNode {
  const { path, left, right } = difference;
  const passages = useMemo(() => {
    // Beside a number, a text keeps its quotes.
    const areTexts = typeof left === "string" && typeof right === "string";
    const textOf = (value?: Json): string =>
      areTexts ? String(value) : (JSON.stringify(value) ?? "");
    return wordDiff(...excerpts(textOf(left), textOf(right)));
  }, [left, right]);
  return (
    <li className="space-y-1">
      <code className="block truncate text-xs font-medium">{path || `The whole ${noun}`}</code>
      <Sides
        left={<Marked passages={passages} kind="removed" value={left} />}
        right={<Marked passages={passages} kind="added" value={right} />}
      />
    </li>
  );
}

interface MarkedProps extends MarkedWordsProps {
  value: Json | undefined;
}

function Marked({ passages, kind, value }: MarkedProps): ReactNode {
  return (
    <p className="rounded-md border bg-surface px-3 py-1.5 wrap-anywhere whitespace-pre-wrap">
      {(value === undefined || value === "") && (
        <span className="text-ink-faint">{value === "" ? "Empty" : "Not there"}</span>
      )}
      <MarkedWords passages={passages} kind={kind} />
    </p>
  );
}
