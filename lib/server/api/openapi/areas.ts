import { conversationOperations } from "./conversation-operations";
import { evidenceOperations } from "./evidence-operations";
import { executionOperations } from "./execution-operations";
import { fileOperations } from "./file-operations";
import { impactOperations } from "./impact-operations";
import { memoryOperations } from "./memory-operations";
import type { Operation } from "./operation";
import { projectOperations } from "./project-operations";
import { protocolOperations } from "./protocol-operations";
import { replayOperations } from "./replay-operations";
import { serviceOperations } from "./service-operations";
import { settingsOperations } from "./settings-operations";
import { taskOperations } from "./task-operations";
import { teamOperations } from "./team-operations";
import { testOperations } from "./test-operations";
import { traceOperations } from "./trace-operations";
import { transferOperations } from "./transfer-operations";
import { triggerOperations } from "./trigger-operations";
import { workflowOperations } from "./workflow-operations";

/** Every operation, under its tag. */
export const AREAS: [tag: string, description: string, operations: Operation[]][] = [
  ["Projects", "Projects, their figures and their capabilities.", projectOperations],
  ["Workflows", "Drafts and published versions.", workflowOperations],
  ["Executions", "Starting, following and cancelling runs.", executionOperations],
  ["Traces", "What happened inside a run.", traceOperations],
  ["Conversations", "Chat with a workflow.", conversationOperations],
  ["Tasks", "What runs ask of people.", taskOperations],
  ["Files", "Uploads, and the files that runs make.", fileOperations],
  ["Memory", "What agents remember about their users.", memoryOperations],
  ["Settings", "Model connections, credentials and variables.", settingsOperations],
  ["Team", "Members, invitations, keys and the audit log.", teamOperations],
  ["Triggers", "Webhooks and schedules.", triggerOperations],
  ["Transfer", "Workflows as files.", transferOperations],
  ["Impact", "What a change would do to agents and callers.", impactOperations],
  ["Tests", "Running a workflow's tests.", testOperations],
  ["Replay", "Repeating a run.", replayOperations],
  ["Evidence", "Where an answer came from.", evidenceOperations],
  ["Protocols", "The OpenAI-compatible address and the MCP server.", protocolOperations],
  ["Service", "The server itself.", serviceOperations],
];
