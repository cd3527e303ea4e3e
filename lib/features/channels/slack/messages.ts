// Direct messages and mentions.
import { z } from "zod";
import type { Inbox } from "../channel";
import { findSender, whisper, type App } from "./app";
import { escaped } from "./pages";
import { callSlack } from "./web";

const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const ANSWERED_ELSEWHERE = "I will answer in a direct message, so that only you see it.";

/** What a person has just written: no edit, no notice and nothing from a bot. */
const eventSchema = z.object({
  type: z.enum(["message", "app_mention"]),
  subtype: z.enum(["file_share", "thread_broadcast"]).nullish(),
  bot_id: z.null().optional(),
  edited: z.null().optional(),
  user: z.string(),
  channel: z.string(),
  channel_type: z.string().optional(),
  ts: z.string().regex(/^\d{1,10}\.\d+$/),
  thread_ts: z.string().optional(),
  text: z.string().default(""),
  files: z.array(z.object({ id: z.string() })).default([]),
});

type MessageEvent = z.infer<typeof eventSchema>;

export function messageIn(body: unknown): MessageEvent | null {
  const event = z.object({ event: eventSchema }).safeParse(body).data?.event;
  return event && (event.type === "app_mention" || event.channel_type === "im") ? event : null;
}

export async function takeMessage(app: App, inbox: Inbox, event: MessageEvent): Promise<void> {
  const { user, channel, ts, thread_ts } = event;
  if (user === app.botUserId) return;
  const isDirect = event.channel_type === "im";
  const thread = thread_ts ?? ts;
  const tellInChannel = (text: string): Promise<void> =>
    whisper(app, { channel, user, thread_ts }, text);
  await inbox.onMessage({
    id: `${channel}:${ts}`,
    sentAt: new Date(Number(ts) * 1000),
    sender: await findSender(app, user),
    thread: `${channel}:${thread}`,
    isDirect,
    text: asTyped(event.text.replaceAll(new RegExp(`<@${app.botUserId}(\\|[^<>]*)?> ?`, "g"), "")),
    files: event.files.map(({ id }) => id),
    acknowledge: async () => {
      if (!isDirect) await tellInChannel(ANSWERED_ELSEWHERE);
      await callSlack(app.bot, (web) =>
        web.reactions.add({ channel, timestamp: ts, name: "eyes" }),
      );
    },
    tell: async (text) => {
      if (!isDirect) return tellInChannel(text);
      const message = { channel, thread_ts: thread, text: escaped(text), unfurl_links: false };
      await callSlack(app.bot, (web) => web.chat.postMessage({ ...message, mrkdwn: false }));
    },
  });
}

/** Undoes what Slack makes of links, mentions and three characters. */
function asTyped(text: string): string {
  return text
    .replace(/<([^<>|]*)(?:\|([^<>]*))?>/g, (_, target: string, label?: string) => {
      if (target.startsWith("!")) return label ?? `@${target.slice(1)}`;
      if (/^[@#]/.test(target)) return label ? target.charAt(0) + label : target;
      return label && target.endsWith(label) ? label : label ? `${label} (${target})` : target;
    })
    .replace(/&(amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity)
    .trim();
}
