import { useEffect } from "react";
import { useEditor } from "./editor-context";
import { showTest } from "./state/commands";
import { testName, testsOf } from "./tests/test-edits";

/** Follows a link's `?node=<id>`, `?test=<name>` or `?dialog=publish`, once: a reload shows the plain editor. */
export function useLinkedView(): void {
  const { store } = useEditor();
  useEffect(() => {
    const address = new URL(location.href);
    const [nodeId, dialog, test] = ["node", "dialog", "test"].map((name) =>
      address.searchParams.get(name),
    );
    if (!nodeId && !dialog && !test) return;
    if (test) showTest(store, testsOf(store.getState().draft).map(testName).indexOf(test));
    if (nodeId && store.getState().nodes.has(nodeId)) store.getState().selectNode(nodeId);
    if (dialog === "publish" && !store.getState().dialog) store.setState({ dialog });
    history.replaceState(null, "", address.pathname);
  }, [store]);
}
