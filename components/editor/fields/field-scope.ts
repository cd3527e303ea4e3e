import { createContext, use, useEffect } from "react";
import { isWithin, problemInWords, testProblemInWords } from "../document/wording";
import { useEditor, useEditorState } from "../editor-context";
import { problemsOf } from "../state/store";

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

/** Makes a fault in typed text a problem, so that the older value is not published unnoticed. */
export function useUnfinished(path: string, message: string | null): void {
  const { store } = useEditor();
  const nodeId = use(FieldScope);
  useEffect(() => {
    if (message === null) return;
    const problem = { code: "unfinished", message, node_id: nodeId, path };
    store.setState(({ unfinished }) => ({ unfinished: [...unfinished, problem] }));
    return () =>
      store.setState(({ unfinished }) => ({
        unfinished: unfinished.filter((it) => it !== problem),
      }));
  }, [store, nodeId, path, message]);
}
