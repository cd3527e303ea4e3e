"use client";

import { ReactFlowProvider } from "@xyflow/react";
import { type ReactNode, useState } from "react";
import { SkeletonRows } from "@/components/ui/skeleton";
import { useInBrowser } from "@/components/ui/use-in-browser";
import type { JsonObject } from "@/lib/core/json";
import { Canvas } from "./canvas/canvas";
import { Palette } from "./canvas/palette";
import {
  EditorContext,
  type EditorSession,
  type EditorSetting,
  useEditor,
  useEditorState,
} from "./editor-context";
import { EditorHeader } from "./editor-header";
import { EditorSkeleton } from "./editor-skeleton";
import { SaveNotice } from "./save-status";
import { Autosave } from "./state/autosave";
import { draftServer } from "./state/draft-server";
import { browserBackup } from "./state/backup";
import { createEditorStore, type WorkflowFacts } from "./state/store";
import { useAutosave } from "./state/use-autosave";
import { useDeferredParts } from "./use-deferred-parts";
import { useShortcuts } from "./use-shortcuts";

interface EditorProps extends EditorSetting {
  workflow: WorkflowFacts;
  draftText: string;
}

/** Drawn in the browser alone: a field drawn by the server would drop what is typed before it wakes. */
export function Editor(props: EditorProps): ReactNode {
  return useInBrowser() ? <OpenEditor {...props} /> : <EditorSkeleton />;
}

function OpenEditor(props: EditorProps): ReactNode {
  const [session] = useState(() => openSession(props));
  return (
    <EditorContext value={session}>
      <Workspace />
    </EditorContext>
  );
}

function openSession({ workflow, draftText, ...setting }: EditorProps): EditorSession {
  const { id, project_id } = workflow;
  const store = createEditorStore({ ...workflow, draft: JSON.parse(draftText) as JsonObject });
  const autosave = new Autosave(store, draftServer(id), browserBackup(`${setting.userId}:${id}`));
  return { ...setting, projectId: project_id, workflowId: id, store, autosave };
}

function Workspace(): ReactNode {
  const isDrawable = useEditorState((state) => state.isDrawable);
  useAutosave(useEditor());
  useShortcuts();
  const parts = useDeferredParts();
  return (
    <div className="flex h-full min-w-240 flex-col overflow-hidden">
      <EditorHeader />
      <SaveNotice />
      <div className="flex min-h-0 flex-1">
        <div className="flex min-w-0 flex-1 flex-col">
          {isDrawable ? (
            <div className="flex min-h-0 flex-1">
              <ReactFlowProvider>
                <Palette />
                <Canvas />
              </ReactFlowProvider>
            </div>
          ) : (
            parts && <parts.MendDraft />
          )}
          {parts && <parts.Drawer />}
        </div>
        {isDrawable && (parts ? <parts.SidePanel /> : <PanelSkeleton />)}
      </div>
      {parts && <parts.Dialogs />}
    </div>
  );
}

function PanelSkeleton(): ReactNode {
  return (
    <div className="w-95 shrink-0 border-l bg-surface p-4">
      <SkeletonRows rows={3} />
    </div>
  );
}
