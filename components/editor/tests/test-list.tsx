import { CircleAlert, CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { StatusIcon } from "@/components/ui/status";
import { useEditor, useEditorState } from "../editor-context";
import { useFieldError } from "../fields/field-scope";
import { showTest } from "../state/commands";
import type { KnownResult } from "../state/store";
import { testName, testsOf } from "./test-edits";
import { ownResult } from "./test-results";
import type { TestRunner } from "./use-run-tests";

const HEADING = "px-2 pb-1 text-xs font-medium text-ink-faint";

interface OwnTestsProps {
  count: number;
  chosen: number | null;
  running: TestRunner["running"];
}

export function OwnTests({ count, chosen, running }: OwnTestsProps): ReactNode {
  if (count === 0) return null;
  return (
    <div>
      <p className={HEADING}>This workflow</p>
      <ul aria-label="Tests of this workflow">
        {Array.from({ length: count }, (_, index) => (
          <OwnTest key={index} index={index} isChosen={index === chosen} running={running} />
        ))}
      </ul>
    </div>
  );
}

interface OwnTestProps extends Pick<OwnTestsProps, "running"> {
  index: number;
  isChosen: boolean;
}

function OwnTest({ index, isChosen, running }: OwnTestProps): ReactNode {
  const { store } = useEditor();
  const name = useEditorState(({ draft }) => testName(testsOf(draft)[index]));
  const result = useEditorState((state) => ownResult(state, name));
  const problem = useFieldError(`tests.${index}`);

  function icon(): ReactNode {
    if (running && (running.name ?? name) === name) return <StatusIcon status="running" />;
    if (problem)
      return <CircleAlert role="img" aria-label="Has a problem" className="size-4 text-danger" />;
    if (result) return <ResultIcon result={result} />;
    return <CircleDashed role="img" aria-label="Not run" className="size-4 text-ink-faint" />;
  }

  return (
    <Row icon={icon()} isChosen={isChosen} onChoose={() => showTest(store, index)}>
      {name.trim() || `Test ${index + 1}`}
    </Row>
  );
}

interface CallerTestsProps {
  results: KnownResult[];
  chosen: KnownResult | undefined;
  onChoose: (index: number) => void;
}

export function CallerTests({ results, chosen, onChoose }: CallerTestsProps): ReactNode {
  return (
    <div>
      <p className={HEADING}>Published workflows that reach this draft</p>
      {results.length === 0 ? (
        <p className="px-2 text-xs text-ink-faint">
          Run all includes their tests, if they have any.
        </p>
      ) : (
        <ul aria-label="Tests of the workflows that reach this draft">
          {results.map((result, index) => (
            <Row
              key={index}
              icon={<ResultIcon result={result} />}
              isChosen={result === chosen}
              onChoose={() => onChoose(index)}
            >
              {`${result.workflow_name}: ${result.name}`}
            </Row>
          ))}
        </ul>
      )}
    </div>
  );
}

function ResultIcon({ result }: { result: KnownResult }): ReactNode {
  const isStale = useEditorState(({ draft }) => draft !== result.draft);
  const status = result.passed ? "succeeded" : "failed";
  return <StatusIcon status={status} className={cn(isStale && "opacity-50")} />;
}

interface RowProps {
  icon: ReactNode;
  isChosen: boolean;
  onChoose: () => void;
  children: string;
}

function Row({ icon, isChosen, onChoose, children }: RowProps): ReactNode {
  return (
    <li>
      <button
        type="button"
        title={children}
        aria-current={isChosen}
        className="flex h-8 w-full items-center gap-2 rounded-md px-2 text-left -outline-offset-2 hover:bg-subtle aria-[current=true]:bg-muted [&_svg]:shrink-0"
        onClick={onChoose}
      >
        {icon}
        <span className="truncate">{children}</span>
      </button>
    </li>
  );
}
