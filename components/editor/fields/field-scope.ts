import { createContext, use, useCallback } from "react";
import { isWithin, problemInWords, testProblemInWords } from "../document/wording";
import { useEditor, useEditorState } from "../editor-context";
import { problemsOf } from "../state/store";
import { currentTexts, isAt, typeAt, type UnfinishedText } from "../state/unfinished";

/** The id of the node that the fields below belong to. Null: the workflow itself. */
export const FieldScope = createContext<string | null>(null);

interface ErrorFilter {
  /** Leaves out what is wrong inside the path. */
  exact?: boolean;
  /** The code of a problem to leave out. */
  except?: string;
}

/** What is wrong at this path and anywhere inside it. */
export function useFieldError(
  path: string,
  { exact, except }: ErrorFilter = {},
): string | undefined {
  const nodeId = use(FieldScope);
  // A shared agent belongs to the document, and is shown in the panels of nodes.
  const isShared = isWithin(path, "agents");
  const messages = useEditorState((state) =>
    problemsOf(state)
      .filter((it) => it.node_id === nodeId || (it.node_id === null && isShared))
      .filter((it) => (exact ? it.path === path : isWithin(it.path, path)))
      .filter(({ code }) => code !== except)
      .map(isWithin(path, "tests") ? testProblemInWords : problemInWords)
      .join(" "),
  );
  return messages || undefined;
}

type FaultyText = Pick<UnfinishedText, "text" | "message">;

/** The text that is kept for a field while it is no value, and the way to change or drop it. */
export function useUnfinished(
  path: string,
): [UnfinishedText | undefined, (faulty: FaultyText | null) => void] {
  const { store } = useEditor();
  const node_id = use(FieldScope);
  const kept = useEditorState((state) =>
    currentTexts(state).find((it) => isAt(it, { node_id, path })),
  );
  const keep = useCallback(
    (faulty: FaultyText | null) => {
      const [state, place] = [store.getState(), { node_id, path }];
      const others = state.unfinished.filter((it) => !isAt(it, place));
      const own = faulty && { ...faulty, ...place, code: "unfinished", over: typeAt(state, place) };
      if (own || others.length < state.unfinished.length)
        store.setState({ unfinished: others.concat(own ?? []) });
    },
    [store, node_id, path],
  );
  return [kept, keep];
}
