import { useEditor, useEditorState } from "./editor-context";
import type { EditorState } from "./state/store";

interface DialogControl {
  open: boolean;
  onOpenChange: (open: boolean) => void;
}

/** The editor shows one dialog at a time. */
export function useDialog(name: NonNullable<EditorState["dialog"]>): DialogControl {
  const { store } = useEditor();
  return {
    open: useEditorState((state) => state.dialog === name),
    onOpenChange: (open) => store.setState({ dialog: open ? name : null }),
  };
}
