import type { UsersInfoResponse } from "@slack/web-api";
import type { Channel as ChannelRow } from "@/lib/platform/db/generated/client";
import { decrypt } from "@/lib/platform/egress/encryption";
import type { Sender } from "../channel";
import { escaped } from "./pages";
import { callSlack, nullIf, type Tokens } from "./web";

/** One installed Slack app. */
export interface App extends Tokens {
  teamId: string;
  botUserId: string;
}

export function appOf({ secrets, projectId }: ChannelRow): App {
  return JSON.parse(decrypt(secrets, projectId)) as App;
}

/** Another company, in a channel that it shares, sets its own people's addresses. */
export function senderOf({ teamId }: App, user: UsersInfoResponse["user"]): Sender | null {
  const email = user?.profile?.email;
  if (!email || user.deleted || user.is_bot || user.is_email_confirmed === false) return null;
  const isOurs = user.team_id === teamId || user.enterprise_user?.teams?.includes(teamId);
  return isOurs && !user.is_stranger ? { email, timezone: user.tz } : null;
}

export async function findSender(app: App, user: string): Promise<Sender | null> {
  const info = await callSlack(app.bot, (web) => web.users.info({ user })).catch(
    nullIf("user_not_found", "user_not_visible"),
  );
  return senderOf(app, info?.user);
}

/** A message that only `user` sees, and that Slack does not keep. */
export async function whisper(
  app: App,
  to: { channel: string; user: string; thread_ts?: string },
  text: string,
): Promise<void> {
  await callSlack(app.bot, (web) => web.chat.postEphemeral({ ...to, text: escaped(text) }));
}
