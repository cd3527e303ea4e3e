import { withPut, type Area, type Route } from "../route";
import { callbackRoutes } from "./callbacks";
import { conversationRoutes } from "./conversations";
import { embedRoutes } from "./embeds";
import { evaluationRoutes } from "./evaluations";
import { evidenceRoutes } from "./evidence";
import { executionRoutes } from "./executions";
import { fileRoutes } from "./files";
import { gapRoutes } from "./gaps";
import { impactRoutes } from "./impact";
import { memberRoutes } from "./members";
import { knowledgeRoutes } from "./knowledge";
import { memoryRoutes } from "./memory";
import { privacyRoutes } from "./privacy";
import { projectRoutes } from "./projects";
import { protocolRoutes } from "./protocols";
import { replayRoutes } from "./replay";
import { serviceRoutes } from "./service";
import { settingsRoutes } from "./settings";
import { slackRoutes } from "./slack";
import { spendingRoutes } from "./spending";
import { storeRoutes } from "./store";
import { taskRoutes } from "./tasks";
import { testRoutes } from "./tests";
import { traceRoutes } from "./traces";
import { transferRoutes } from "./transfer";
import { triggerRoutes } from "./triggers";
import { workflowRoutes } from "./workflows";

/** Every route, under its tag. */
export const AREAS: Area[] = [
  ["Projects", "Projects, their figures and their capabilities.", projectRoutes],
  ["Workflows", "Drafts and published versions.", workflowRoutes],
  ["Executions", "Starting, following and cancelling runs.", executionRoutes],
  ["Traces", "What happened inside a run.", traceRoutes],
  ["Conversations", "Chat with a workflow.", conversationRoutes],
  ["Feedback", "What users thought of answers, and what agents lacked.", gapRoutes],
  ["Slack", "A project's Slack app.", slackRoutes],
  ["Embedding", "A workflow's chat on other sites.", embedRoutes],
  ["Tasks", "What runs ask of people.", taskRoutes],
  ["Callbacks", "What runs await from other systems.", callbackRoutes],
  ["Store", "What workflows keep between runs.", storeRoutes],
  ["Files", "Uploads, and the files that runs make.", fileRoutes],
  ["Knowledge", "Collections of documents, and searching them.", knowledgeRoutes],
  ["Memory", "What agents remember about their users.", memoryRoutes],
  ["Settings", "Model connections, credentials and variables.", settingsRoutes],
  ["Spending", "What models cost, and monthly caps on it.", spendingRoutes],
  ["Team", "Members, invitations, keys and the audit log.", memberRoutes],
  ["Privacy", "Exporting and erasing a person, deleting runs, and retention.", privacyRoutes],
  ["Triggers", "Webhooks and schedules.", triggerRoutes],
  ["Transfer", "Workflows as files.", transferRoutes],
  ["Impact", "What a change would do to agents and callers.", impactRoutes],
  ["Tests", "Running a workflow's tests.", testRoutes],
  ["Evaluations", "Sets of questions, and how well a workflow answers them.", evaluationRoutes],
  ["Replay", "Repeating a run.", replayRoutes],
  ["Evidence", "Where an answer came from.", evidenceRoutes],
  ["Protocols", "The OpenAI-compatible address and the MCP server.", protocolRoutes],
  ["Service", "The server itself.", serviceRoutes(() => AREAS)],
];

export const ROUTES: Route[] = AREAS.flatMap(([, , routes]) => routes.flatMap(withPut));
