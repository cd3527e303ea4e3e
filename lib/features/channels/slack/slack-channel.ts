// A place is `CHANNEL` or `CHANNEL:THREAD`, and a message is `CHANNEL:TS`.
import type { KnownBlock } from "@slack/web-api";
import { MINUTE_MS } from "@/lib/core/deadline";
import type { Channel as ChannelRow } from "@/lib/platform/db/generated/client";
import { ChannelError, type Channel, type Post } from "../channel";
import { appOf, senderOf, type App } from "./app";
import { download } from "./download";
import { listen } from "./listen";
import { pagesOf, type Page } from "./pages";
import { callSlack, nullIf } from "./web";

/** By which Slack's clock may differ from ours. */
const CLOCK_MARGIN_MS = 10 * MINUTE_MS;

/** A preview would fetch whatever address a model wrote. */
const AS_WRITTEN = {
  parse: "none",
  mrkdwn: false,
  unfurl_links: false,
  unfurl_media: false,
} as const;

export function slackChannel(row: ChannelRow): Channel {
  const app = appOf(row);
  return {
    listen: (inbox, signal) => listen(app, inbox, signal),
    directPlace: (email) => directPlace(app, email),
    send: (place, post, triedAt) => send(app, place, post, triedAt),
    update: (message, post) => update(app, message, post),
    download: (file) => download(app, file),
  };
}

function directPlace(app: App, email: string): Promise<string | null> {
  return callSlack(app.bot, async (web) => {
    const { user } = await web.users.lookupByEmail({ email });
    if (!user?.id || !senderOf(app, user)) return null;
    return (await web.conversations.open({ users: user.id })).channel?.id ?? null;
  }).catch(nullIf("users_not_found", "user_not_found", "user_not_visible", "user_disabled"));
}

async function send(app: App, place: string, post: Post, triedAt?: number): Promise<string> {
  const [channel = "", thread] = place.split(":");
  if (!channel.startsWith("D")) throw new ChannelError("Answers go only to direct messages.");
  const posted = triedAt ? await postedSince(app, channel, thread, triedAt) : undefined;
  let ts: string | undefined;
  for (const page of await pagesOf(post)) {
    ts = posted?.get(page.id);
    ts ??= await withFallback(page, async (blocks) => {
      const message = { channel, thread_ts: thread, text: page.text, blocks, ...AS_WRITTEN };
      return (await callSlack(app.bot, (web) => web.chat.postMessage(message))).ts;
    });
  }
  return `${channel}:${ts}`;
}

/** Only the last page has buttons and notes, which are all that changes. */
async function update(app: App, message: string, post: Post): Promise<void> {
  const [channel = "", ts = ""] = message.split(":");
  for (const page of (await pagesOf(post)).slice(-1))
    await withFallback(page, (blocks) =>
      callSlack(app.bot, (web) =>
        web.chat.update({ channel, ts, text: page.text, blocks, parse: "none" }),
      ),
    ).catch(nullIf("message_not_found", "channel_not_found"));
}

/** Slack has limits on formatting that it does not publish. They must not cost an answer. */
async function withFallback<Result>(
  page: Page,
  post: (blocks: KnownBlock[]) => Promise<Result>,
): Promise<Result> {
  const refused = nullIf("invalid_blocks", "msg_blocks_too_long");
  return (await post(page.blocks).catch(refused)) ?? post(page.plainBlocks);
}

/** Slack takes no idempotency key, so each page carries its id in its first block. Gives each `ts` by that. */
function postedSince(
  app: App,
  channel: string,
  thread: string | undefined,
  time: number,
): Promise<Map<string | undefined, string | undefined> | null> {
  const range = { channel, oldest: ((time - CLOCK_MARGIN_MS) / 1000).toFixed(6), limit: 200 };
  return callSlack(app.bot, async (web) => {
    const posted = new Map<string | undefined, string | undefined>();
    let cursor: string | undefined;
    do {
      const { messages = [], response_metadata } = await (thread
        ? web.conversations.replies({ ...range, cursor, ts: thread })
        : web.conversations.history({ ...range, cursor }));
      for (const { user, blocks, ts } of messages)
        if (user === app.botUserId) posted.set(blocks?.[0]?.block_id, ts);
      cursor = response_metadata?.next_cursor;
    } while (cursor);
    return posted;
  }).catch(nullIf("thread_not_found"));
}
