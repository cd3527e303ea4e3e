// The bodies that start a run.
import { z } from "zod";
import { fileIdOf } from "@/lib/core/file";
import { groupsSchema } from "@/lib/core/groups";
import { closedObject, jsonObject, jsonValue, plainText } from "@/lib/core/parse";
import { isTimeZone } from "@/lib/core/workflow/cron";
import { pinnedOutputsSchema } from "./pinned-outputs";

const MOST_ATTACHMENTS = 50;

const fileId = jsonValue.transform(fileIdOf).pipe(z.string("must be the id of a file"));

const runKeys = {
  attachments: z.array(fileId).max(MOST_ATTACHMENTS).nullish(),
  user_id: plainText(200).min(1).nullish(),
  user_attributes: jsonObject.nullish(),
  user_groups: groupsSchema.nullish(),
  timezone: z
    .string()
    .refine(isTimeZone, "must be a known time zone, such as Europe/Berlin or UTC")
    .nullish()
    .describe("The user's, from which agents are told the date."),
  pinned_outputs: pinnedOutputsSchema.nullish(),
  wait: z.boolean().nullish(),
};

export const turnKeys = {
  ...runKeys,
  conversation_id: plainText(200).min(1).nullish(),
  draft: z.boolean().nullish(),
};

export const workflowRunSchema = closedObject({ ...turnKeys, input: jsonValue.optional() });

export const documentRunSchema = closedObject({
  ...runKeys,
  input: jsonValue.optional(),
  document: jsonObject,
});

export type RunRequest = z.infer<typeof workflowRunSchema>;
