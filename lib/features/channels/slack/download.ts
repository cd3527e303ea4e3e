import { MINUTE_MS } from "@/lib/core/deadline";
import { RequestError } from "@/lib/core/errors";
import { overLimit } from "@/lib/core/limits";
import type { Upload } from "@/lib/files/stored/upload";
import { guardedFetch } from "@/lib/platform/egress/guarded-fetch";
import { readBody } from "@/lib/platform/egress/read-body";
import { settings } from "@/lib/platform/settings/settings";
import { ChannelError } from "../channel";
import type { App } from "./app";
import { callSlack, explain, isApiOrigin, nullIf } from "./web";

const GONE = ["file_not_found", "file_deleted", "not_visible", "access_denied", "missing_scope"];

function unavailable(message: string): RequestError {
  return new RequestError(422, "file_unavailable", message);
}

/** The bot's token goes along, and the address of a linked file is whatever its sender chose. */
function isAtSlack(url: URL): boolean {
  const { protocol, host } = new URL(settings().slackUrl);
  return isApiOrigin(url) || url.origin === `${protocol}//files.${host}`;
}

export async function download(app: App, id: string): Promise<Upload> {
  const info = await callSlack(app.bot, (web) => web.files.info({ file: id })).catch(
    nullIf(...GONE),
  );
  const {
    name = "file",
    mimetype = "",
    size = 0,
    url_private: address,
    is_external,
  } = info?.file ?? {};
  if (!address || !URL.canParse(address)) throw unavailable("Slack does not let me read a file.");
  const url = new URL(address);
  if (is_external || !isAtSlack(url))
    throw unavailable(`${name} is kept outside Slack. Upload the file itself.`);
  const { limits } = settings();
  if (size > limits.fileBytes) throw overLimit(name, limits, "fileBytes");

  const headers = { authorization: `Bearer ${app.bot}` };
  const init = { headers, signal: AbortSignal.timeout(5 * MINUTE_MS) };
  const response = await guardedFetch(url, init, { trusted: isApiOrigin(url) }).catch(explain);
  // Without access, Slack answers with its sign-in page.
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  if (!response.ok || (isPage && mimetype !== "text/html")) {
    await response.body?.cancel();
    if (response.status < 429) throw unavailable(`Slack does not let me read ${name}.`);
    throw new ChannelError(`Slack answered a download with status ${response.status}.`);
  }
  const bytes = await readBody(response, limits.fileBytes, "fileBytes").catch(explain);
  return { name, declaredType: mimetype, bytes: new Uint8Array(bytes), fields: {} };
}
