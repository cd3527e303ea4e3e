import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { CodeEditor } from "@/components/ui/code-editor";
import { CopyButton } from "@/components/ui/copy-button";
import { isFinal } from "@/lib/core/run";
import type { ConsoleLine, ConsoleSpanData } from "@/lib/nodes/code/messages";
import { WithSpans } from "../agent/with-spans";
import type { StepNode } from "../trace/trace";
import { Absent, Count, Section } from "./pane";

const TINTS: Record<string, string> = {
  warn: "bg-warning-soft text-warning",
  error: "bg-danger-soft text-danger",
};

export function CodeConsole({ node }: { node: StepNode }): ReactNode {
  return (
    <WithSpans node={node}>
      {(spans) => {
        const tries = spans
          .filter(({ kind }) => kind === "console")
          .map(({ data }) => data as ConsoleSpanData);
        return (
          <>
            <Console lines={tries.flatMap(({ lines }) => lines)} status={node.step.status} />
            <Section title="Code">
              <CodeEditor
                label="The code that ran"
                language="javascript"
                value={node.code ?? ""}
                failedLine={node.step.error && tries.at(-1)?.failed_line}
              />
            </Section>
          </>
        );
      }}
    </WithSpans>
  );
}

function Console({ lines, status }: { lines: ConsoleLine[]; status: string }): ReactNode {
  if (lines.length === 0) {
    return (
      <Section title="Console">
        <Absent>{isFinal(status) ? "Nothing was printed." : "It has not finished yet."}</Absent>
      </Section>
    );
  }
  const all = lines.map(({ text }) => text).join("\n");
  const aside = (
    <>
      <Count of={lines} />
      <CopyButton label="Copy the console" text={all} className="ml-auto" />
    </>
  );
  return (
    <Section title="Console" aside={aside}>
      <ol
        tabIndex={0}
        aria-label="Printed lines"
        className="relative max-h-72 divide-y overflow-y-auto rounded-md border font-mono text-xs/5"
      >
        {lines.map(({ level, text }, index) => (
          <li
            key={index}
            className={cn("min-h-7 px-3 py-1 wrap-anywhere whitespace-pre-wrap", TINTS[level])}
          >
            {level !== "log" && <span className="sr-only">{level}: </span>}
            {text}
          </li>
        ))}
      </ol>
    </Section>
  );
}
