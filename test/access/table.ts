import { authorRows } from "./author-rows";
import { chatRows } from "./chat-rows";
import { embedRows } from "./embed-rows";
import { evaluationRows } from "./evaluation-rows";
import { evidenceRows } from "./evidence-rows";
import { gapRows } from "./gap-rows";
import { impactRows } from "./impact-rows";
import { knowledgeRows } from "./knowledge-rows";
import { privacyRows } from "./privacy-rows";
import { replayRows } from "./replay-rows";
import type { Row } from "./row";
import { runRows } from "./run-rows";
import { settingsRows } from "./settings-rows";
import { slackRows } from "./slack-rows";
import { testRows } from "./test-rows";
import { workflowRows } from "./workflow-rows";

export const TABLE: Row[] = [
  ...settingsRows,
  ...workflowRows,
  ...runRows,
  ...chatRows,
  ...slackRows,
  ...embedRows,
  ...knowledgeRows,
  ...evaluationRows,
  ...evidenceRows,
  ...gapRows,
  ...replayRows,
  ...privacyRows,
  ...testRows,
  ...authorRows,
  ...impactRows,
];
