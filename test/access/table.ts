import { chatRows } from "./chat-rows";
import type { Row } from "./row";
import { runRows } from "./run-rows";
import { settingsRows } from "./settings-rows";
import { workflowRows } from "./workflow-rows";

export const TABLE: Row[] = [...settingsRows, ...workflowRows, ...runRows, ...chatRows];
