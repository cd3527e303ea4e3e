import { useEffect } from "react";
import { useEditor } from "./editor-context";

/** Follows a link's `?node=<id>` or `?dialog=publish`, once: a reload shows the plain editor. */
export function useLinkedView(): void {
  const { store } = useEditor();
  useEffect(() => {
    const address = new URL(location.href);
    const [nodeId, dialog] = ["node", "dialog"].map((name) => address.searchParams.get(name));
    if (!nodeId && !dialog) return;
    if (nodeId && store.getState().nodes.has(nodeId)) store.getState().selectNode(nodeId);
    if (dialog === "publish" && !store.getState().dialog) store.setState({ dialog });
    history.replaceState(null, "", address.pathname);
  }, [store]);
}
