import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { Button } from "@/components/ui/button";
import type { Problem } from "@/lib/core/errors";
import { nodeName } from "../document/node-name";
import { isWithin, problemInWords } from "../document/wording";
import { useEditor, useEditorState } from "../editor-context";
import { isInTests, problemsOf } from "../state/store";
import { showProblem } from "./show-problem";

export function ProblemList(): ReactNode {
  const problems = useEditorState(useShallow(problemsOf));
  return (
    <ul aria-label="Problems">
      {problems.map((problem, index) => (
        <ProblemRow key={index} problem={problem} />
      ))}
    </ul>
  );
}

function ProblemRow({ problem }: { problem: Problem }): ReactNode {
  const { store } = useEditor();
  const place = useEditorState(({ nodes }) => {
    if (isInTests(problem)) return "Tests";
    const node = problem.node_id === null ? undefined : nodes.get(problem.node_id);
    return node
      ? nodeName(node)
      : (problem.node_id ?? (isWithin(problem.path, "agents") ? "Shared agent" : "Workflow"));
  });
  const discard = (): void =>
    store.setState(({ unfinished }) => ({ unfinished: unfinished.filter((it) => it !== problem) }));
  return (
    <li className="flex items-center gap-2">
      <button
        type="button"
        className="flex w-full gap-2 rounded-md px-2 py-1.5 text-left -outline-offset-2 hover:bg-muted"
        onClick={() => showProblem(store, problem)}
      >
        <CircleAlert aria-hidden className="mt-0.75 size-3.5 text-danger" />
        <span className="min-w-0 wrap-anywhere text-ink-muted">
          <span className="mr-1 font-medium text-ink">{place}</span> {problemInWords(problem)}
        </span>
      </button>
      {problem.code === "unfinished" && (
        <Button size="sm" onClick={discard}>
          Discard the text
        </Button>
      )}
    </li>
  );
}
