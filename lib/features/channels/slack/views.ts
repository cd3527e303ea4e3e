import { z } from "zod";
import { jsonObject } from "@/lib/core/parse";

export const slackSchema = z
  .object({
    state: z.enum(["not_set_up", "connecting", "connected", "disconnected", "held"]),
    problem: z.string().nullable().describe("Why connecting or answering failed the last time."),
    name: z.string().nullable().describe("The bot and its workspace."),
    workflow_id: z.string().nullable().describe("The workflow that answers."),
    manifest: jsonObject.describe("From which Slack makes the app."),
  })
  .meta({ id: "Slack" });

export type SlackView = z.infer<typeof slackSchema>;
