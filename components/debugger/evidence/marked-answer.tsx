import { TriangleAlert } from "lucide-react";
import { createContext, memo, type ReactNode, use } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { cn } from "@/components/ui/cn";
import { countOf } from "@/components/ui/format-number";
import type { AnswerPart, AnswerValue } from "@/lib/features/evidence/views";
import { MOST_MARKDOWN } from "../detail/long-text";
import { placeholdersAsElements, splitAtPlaceholders, withPlaceholders } from "./placeholders";

interface Choice {
  chosen: AnswerValue | undefined;
  choose: (value: AnswerValue) => void;
}

export const ChosenValue = createContext<Choice>({ chosen: undefined, choose: () => undefined });

export function MarkedAnswer({ parts }: { parts: AnswerPart[] }): ReactNode {
  const [first] = parts;
  if (first && parts.length === 1) {
    return (
      <div className="rounded-md border px-3 py-2 leading-7">
        {first.text.length > MOST_MARKDOWN ? <Plain part={first} /> : <Prose part={first} />}
      </div>
    );
  }
  return (
    <dl className="divide-y rounded-md border">
      {parts.map((part, index) => (
        <div key={index} className="grid grid-cols-3 items-baseline gap-3 px-3 py-1.5">
          <dt className="font-mono text-xs wrap-anywhere text-ink-muted">{part.path}</dt>
          <dd className="col-span-2 leading-7">
            <Plain part={part} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Plain({ part }: { part: AnswerPart }): ReactNode {
  return (
    <p className="wrap-anywhere whitespace-pre-wrap">
      {splitAtPlaceholders(withPlaceholders(part)).map((piece) =>
        typeof piece === "string" ? piece : <Mark key={piece} value={part.values[piece]} />,
      )}
    </p>
  );
}

/** Not drawn again when the choice changes, which would take the focus from the chosen mark. */
const Prose = memo(function Prose({ part }: { part: AnswerPart }): ReactNode {
  const components: Components = {
    h1: "h4",
    h2: "h4",
    h3: "h4",
    data: ({ value }) => <Mark value={part.values[Number(value)]} />,
    pre: ({ children }) => <pre className="whitespace-pre-wrap">{children}</pre>,
    table: ({ children }) => (
      <div role="group" aria-label="Table" tabIndex={0} className="overflow-x-auto wrap-normal">
        <table className="tabular-nums">{children}</table>
      </div>
    ),
  };
  return (
    <div className="markdown leading-7 [&_p]:whitespace-pre-line">
      <ReactMarkdown
        remarkPlugins={[remarkGfm]}
        rehypePlugins={[placeholdersAsElements]}
        components={components}
      >
        {withPlaceholders(part)}
      </ReactMarkdown>
    </div>
  );
});

function Mark({ value }: { value: AnswerValue | undefined }): ReactNode {
  const { chosen, choose } = use(ChosenValue);
  if (!value) return null;
  const { text, found_in } = value;
  return (
    <button
      type="button"
      aria-pressed={value === chosen}
      aria-label={`${text}, ${found_in > 0 ? `in ${countOf(found_in, "source")}` : "unsupported"}`}
      onClick={() => choose(value)}
      className={cn(
        "rounded-sm border-b-2 px-1 text-left leading-5.5 aria-pressed:ring-1 aria-pressed:ring-current",
        found_in > 0
          ? "border-accent-ink/40 bg-accent-soft text-accent-ink"
          : "border-dashed border-warning bg-warning-soft text-warning",
      )}
    >
      {found_in === 0 && <TriangleAlert aria-hidden className="mr-1 inline size-3 align-[-1px]" />}
      {text}
    </button>
  );
}
