import { use, useMemo } from "react";
import { edgesOf } from "../document/drawable";
import { useEditorState } from "../editor-context";
import { useLastRun } from "../pins/last-run";
import { usePins } from "../pins/use-pinned";
import { useVariables } from "../project-queries";
import { FieldScope } from "./field-scope";
import { rootValues, type RootValues } from "./run-values";

export function useRootValues(): RootValues {
  const nodeId = use(FieldScope) ?? "";
  const run = useLastRun();
  const pins = usePins((state) => state.pins);
  const { data: variables } = useVariables();
  const edges = useEditorState(({ document }) => edgesOf(document));
  return useMemo(
    () => rootValues({ run, pins, variables: variables ?? [], edges, nodeId }),
    [run, pins, variables, edges, nodeId],
  );
}
