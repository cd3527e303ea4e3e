import { z } from "zod";
import { groupsSchema } from "@/lib/core/groups";
import { parseRequest, plainText } from "@/lib/core/parse";
import { refuseParameter } from "./errors";

const partSchema = z.object({
  type: z.enum(["text", "refusal", "image_url", "file"]),
  text: z.string().nullish(),
  refusal: z.string().nullish(),
  image_url: z.union([z.object({ url: z.string() }), z.string()]).nullish(),
  file: z
    .object({
      filename: z.string().nullish(),
      file_data: z.string().nullish(),
      file_id: plainText(200).nullish(),
    })
    .nullish(),
});

const messageSchema = z.object({
  role: z.enum(["system", "developer", "user", "assistant", "tool"]),
  content: z
    .preprocess(
      (content) => (typeof content === "string" ? [{ type: "text", text: content }] : content),
      z.array(partSchema).nullish(),
    )
    .meta({ description: "Text, or a list of parts." }),
});

/** Any other key is dropped: clients send `temperature` and the like unasked, and those are the workflow's to set. */
export const chatRequestSchema = z.object({
  model: z.string().min(1),
  messages: z.array(messageSchema).min(1),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  user: plainText(200).nullish(),
  user_groups: groupsSchema.nullish().describe("Not OpenAI's: the groups of `user`."),
  response_format: z.object({ type: z.enum(["text", "json_object", "json_schema"]) }).nullish(),
  n: z.int().nullish(),
  functions: z.array(z.unknown()).nullish(),
  tool_choice: z.unknown().optional(),
  logprobs: z.boolean().nullish(),
  modalities: z.array(z.string()).nullish(),
});

export type ChatRequest = z.infer<typeof chatRequestSchema>;
export type ChatPart = z.infer<typeof partSchema>;

const OWN_TOOLS = "A workflow calls its own tools and never the caller's.";

export function readChatRequest(body: unknown): ChatRequest {
  const request = parseRequest(chatRequestSchema, body);
  const refuse = (name: string, reason: string): never =>
    refuseParameter(name, "unsupported_parameter", `"${name}" cannot be honoured. ${reason}`);
  if ((request.n ?? 1) !== 1) refuse("n", "One request is one run, with one answer.");
  // Tools that are only offered need no refusal: any model may answer without calling one.
  const choice = request.tool_choice ?? "auto";
  if (choice !== "auto" && choice !== "none") refuse("tool_choice", OWN_TOOLS);
  if (request.functions?.length) refuse("functions", OWN_TOOLS);
  if (request.logprobs) refuse("logprobs", "A workflow's answer has no probabilities.");
  if (request.modalities?.some((it) => it !== "text"))
    refuse("modalities", "A workflow answers in text.");
  if (request.response_format?.type === "json_schema")
    refuse(
      "response_format",
      'The workflow decides the shape of its output. "json_object" gives that output as JSON.',
    );
  if (isBackgroundTask(request)) {
    const message =
      "This asks for a title, tags or suggestions, and would run the workflow again on the same chat. Choose a task model in Open WebUI's interface settings.";
    refuseParameter("messages", "background_task", message);
  }
  return request;
}

/** Open WebUI sends these after each answer. They quote the chat, so a run could repeat its writes. */
function isBackgroundTask({ messages, stream }: ChatRequest): boolean {
  const text = messages.at(-1)?.content?.[0]?.text?.trim() ?? "";
  return !stream && text.startsWith("### Task:") && text.endsWith("</chat_history>");
}
