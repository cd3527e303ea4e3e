import { ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";
import { runAddress, testAddress } from "@/components/addresses";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import { StatusIcon } from "@/components/ui/status";
import type { TestResult } from "@/lib/features/testing/views";
import { useEditor } from "../editor-context";
import { showTest } from "../state/commands";
import { testName, testsOf } from "./test-edits";

interface TestOutcomeProps {
  result: TestResult;
  /** It stands apart from its test, and so names it and leads to it. */
  named?: boolean;
  note?: string;
  className?: string;
}

export function TestOutcome({ result, named, note, className }: TestOutcomeProps): ReactNode {
  const { projectId } = useEditor();
  const { passed, failures, execution_id } = result;
  return (
    <div className={cn("flex gap-2.5", className)}>
      <StatusIcon status={passed ? "succeeded" : "failed"} className="mt-0.5 shrink-0" />
      <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
        <p className="font-medium">
          {named ? `${result.workflow_name}: ${result.name}` : passed ? "Passed" : "Failed"}
        </p>
        {failures.map(({ message }, index) => (
          <p key={index} className="text-ink-muted">
            {message}
          </p>
        ))}
        {result.notes.map((text) => (
          <p key={text} className="text-ink-muted">
            {text}
          </p>
        ))}
        {note && <p className="text-xs text-ink-faint">{note}</p>}
        <p className="flex gap-4 text-xs empty:hidden">
          {execution_id && <NewTab href={runAddress(projectId, execution_id)}>Open the run</NewTab>}
          {named && <TestLink result={result} />}
        </p>
      </div>
    </div>
  );
}

function TestLink({ result: { workflow_id, name } }: { result: TestResult }): ReactNode {
  const { projectId, workflowId, store } = useEditor();
  if (workflow_id !== workflowId)
    return <NewTab href={testAddress(projectId, workflow_id, name)}>Open the test</NewTab>;
  const place = (): number => testsOf(store.getState().draft).map(testName).indexOf(name);
  return (
    <button type="button" className="link" onClick={() => showTest(store, place())}>
      Open the test
    </button>
  );
}

/** The results are kept by this page alone, and would be lost by leaving it. */
function NewTab({ href, children }: { href: string; children: string }): ReactNode {
  return (
    <Link href={href} target="_blank" className="flex items-center gap-0.5 link">
      {children}
      <ArrowUpRight aria-hidden className="size-3" />
    </Link>
  );
}
