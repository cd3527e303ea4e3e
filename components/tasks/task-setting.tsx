"use client";

import { createContext, type ReactNode, use } from "react";
import type { KeyedAction } from "@/components/api";
import type { JsonObject } from "@/lib/core/json";
import type { Decision, TaskView } from "@/lib/core/task-views";

export interface TaskReply {
  decision: Decision;
  values?: JsonObject;
}

interface TaskSetting {
  complete: KeyedAction<[taskId: string, reply: TaskReply], TaskView>;
}

const Setting = createContext<TaskSetting | null>(null);

/** Lets a task be answered on any page of a project. */
export function TaskProvider({
  children,
  ...setting
}: TaskSetting & { children: ReactNode }): ReactNode {
  return <Setting value={setting}>{children}</Setting>;
}

export function useTaskSetting(): TaskSetting {
  const setting = use(Setting);
  if (!setting) throw new Error("Tasks are shown only inside a TaskProvider.");
  return setting;
}
