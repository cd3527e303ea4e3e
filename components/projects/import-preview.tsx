import type { ReactNode } from "react";
import type { ActionError } from "@/components/api";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { Disclosure } from "@/components/ui/disclosure";
import { isFileProblem } from "@/lib/features/transfer/file-problem";
import type { FileProblem, Imported, ImportReport, Missing } from "@/lib/features/transfer/shapes";
import { counted } from "@/lib/features/transfer/wording";

const MOST_PROBLEMS = 20;

const CHANGES = {
  updated: { label: "Changed", tone: "warning" },
  created: { label: "New", tone: "success" },
  unchanged: { label: "Unchanged", tone: "neutral" },
} as const;

const LINE_STYLES: Record<string, string> = {
  "+": "bg-success-soft",
  "-": "bg-danger-soft",
  "@": "text-ink-faint",
};

export function ImportPreview({ workflows, missing, problems }: ImportReport): ReactNode {
  const byChange = Object.keys(CHANGES).map((change) =>
    workflows.filter((it) => it.change === change),
  );
  return (
    <div className="flex flex-col gap-3">
      {problems.length > 0 && (
        <Callout
          tone="warning"
          title={`${counted(problems.length, "problem")} to mend before publishing`}
        >
          <ProblemList problems={problems} />
        </Callout>
      )}
      {missing.length > 0 && <MissingList missing={missing} />}
      <ul aria-label="Workflows to import" className="divide-y rounded-lg border">
        {byChange.flat().map((workflow, index) => (
          <ImportedRow key={workflow.slug} workflow={workflow} open={index === 0} />
        ))}
      </ul>
    </div>
  );
}

export function ImportRefusal({ message, problems = [] }: ActionError): ReactNode {
  const located = problems.filter(isFileProblem);
  return (
    <Callout tone="danger" title="Nothing was imported">
      {located.length > 0 ? <ProblemList problems={located} /> : message}
    </Callout>
  );
}

function ProblemList({ problems }: { problems: FileProblem[] }): ReactNode {
  return (
    <ul className="space-y-1">
      {problems.slice(0, MOST_PROBLEMS).map(({ file, line, message }, index) => (
        <li key={index}>
          <span className="font-mono text-xs text-ink">
            {file}:{line}
          </span>{" "}
          {message}
        </li>
      ))}
      {problems.length > MOST_PROBLEMS && <li>And {problems.length - MOST_PROBLEMS} more.</li>}
    </ul>
  );
}

function MissingList({ missing }: { missing: Missing[] }): ReactNode {
  return (
    <Callout tone="warning" title="Still missing from this project">
      <ul className="space-y-1">
        {missing.map(({ kind, name, used_by }) => (
          <li key={`${kind} ${name}`}>
            The {kind} <span className="font-medium text-ink">{name}</span>, used by{" "}
            {used_by.length > 3 ? counted(used_by.length, "workflow") : used_by.join(", ")}
          </li>
        ))}
      </ul>
    </Callout>
  );
}

interface ImportedRowProps {
  workflow: Imported;
  open: boolean;
  /** Takes the place of its name and slug. */
  children?: ReactNode;
}

export function ImportedRow({ workflow, open, children }: ImportedRowProps): ReactNode {
  const { name, slug, change, diff } = workflow;
  return (
    <li className="px-3 py-2">
      <div className="flex items-center gap-2">
        {children ?? (
          <>
            <span className="truncate font-medium">{name}</span>
            <span className="mr-auto truncate font-mono text-xs text-ink-faint">{slug}</span>
          </>
        )}
        <Badge tone={CHANGES[change].tone}>{CHANGES[change].label}</Badge>
      </div>
      {diff && (
        <Disclosure label="Changes to its draft" defaultOpen={open} className="text-xs">
          <pre className="mb-1 overflow-hidden rounded-md border py-1 font-mono">
            {diff.split("\n").map((line, index) => (
              <span
                key={index}
                className={cn(
                  "block px-2 wrap-anywhere whitespace-pre-wrap",
                  LINE_STYLES[line.charAt(0)],
                )}
              >
                {line}
              </span>
            ))}
          </pre>
        </Disclosure>
      )}
    </li>
  );
}
