import { createContext, use } from "react";
import { useStore } from "zustand";
import type { JsonObject } from "@/lib/core/json";
import type { Limits } from "@/lib/core/limits";
import type { ConnectionView } from "@/lib/projects/settings-views";
import type { Autosave } from "./state/autosave";
import type { EditorState, EditorStore } from "./state/store";

export interface EditorSetting {
  userId: string;
  /** The largest upload. */
  fileBytes: number;
  limits: Limits;
  /** By node type: what its definition fills in for the keys that a config leaves out. */
  configDefaults: Record<string, JsonObject>;
  connections: ConnectionView[];
  /** The model of the `OPENAI_` variables, which serves a project that has no connection. */
  environmentModel: string | null;
}

/** All that stays the same while one editor is open. */
export interface EditorSession extends EditorSetting {
  projectId: string;
  workflowId: string;
  store: EditorStore;
  autosave: Autosave;
}

export const EditorContext = createContext<EditorSession | null>(null);

export function useEditor(): EditorSession {
  const session = use(EditorContext);
  if (!session) throw new Error("useEditor needs an Editor above it.");
  return session;
}

export function useEditorState<Value>(select: (state: EditorState) => Value): Value {
  return useStore(useEditor().store, select);
}
