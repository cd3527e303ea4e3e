import { createContext, use } from "react";
import { useStore } from "zustand";
import type { Action, KeyedAction } from "@/components/api";
import type { SendAction } from "@/components/chat/chat-setting";
import type { McpTool } from "@/lib/ai/mcp/views";
import type { JsonObject } from "@/lib/core/json";
import type { Limits } from "@/lib/core/limits";
import type { Stubs } from "@/lib/core/run";
import type { TestReport } from "@/lib/features/testing/views";
import type { TriggerView } from "@/lib/features/triggers/views";
import type { ConnectionView } from "@/lib/projects/settings-views";
import type { Autosave } from "./state/autosave";
import type { EditorState, EditorStore, WorkflowFacts } from "./state/store";

export type PublishRequest =
  { note: string; revision: number; force: boolean } | { version: number };

/** The page's server actions. Drafts travel as JSON text, which keeps every key as it is. */
interface EditorActions {
  saveCopy: KeyedAction<[projectId: string, draftText: string], { id: string; name: string }>;
  publish: Action<[workflowId: string, request: PublishRequest], WorkflowFacts>;
  unpublish: Action<[workflowId: string], WorkflowFacts>;
  startTestRun: KeyedAction<[workflowId: string, input: JsonObject, pins: Stubs], { id: string }>;
  runTests: Action<[workflowId: string, request: { name?: string }], TestReport>;
  sendMessage: SendAction;
  listMcpTools: Action<[projectId: string, server: JsonObject], McpTool[]>;
  setTriggerEnabled: Action<[workflowId: string, triggerId: string, enabled: boolean], TriggerView>;
  rotateAddress: KeyedAction<[workflowId: string, triggerId: string], TriggerView>;
  stopRun: Action<[executionId: string], null>;
}

export interface EditorSetting {
  userId: string;
  /** The largest upload. */
  fileBytes: number;
  limits: Limits;
  actions: EditorActions;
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
