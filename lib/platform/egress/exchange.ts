import { StepError } from "@/lib/core/errors";
import {
  isSealed,
  mayWriteOutside,
  notRecorded,
  notStubbed,
  onlyReads,
  type Rehearsal,
} from "@/lib/core/rehearsal";
import { currentClaim } from "@/lib/platform/in-flight/budget";
import {
  SHORTEST_SECRET,
  type OAuthCredential,
  type SendableCredential,
} from "./credential-schema";
import { fetchReply, type Reading, type Reply } from "./fetch-reply";
import { unlessAborted } from "./guarded-fetch";
import { clientSecretsOf } from "./oauth-request";
import { tokenSourceOf } from "./oauth-tokens";
import { parseUrl } from "./parse-url";
import { redactDownload, redactReply } from "./redact-reply";
import { Redactor } from "./redactor";
import { loadCredential } from "./stored-credential";

export type { Reply };

export interface ExchangeRequest extends Reading {
  projectId: string;
  /** A name or an id. */
  credential: string | null;
  url: string | URL;
  method: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array | null;
  signal: AbortSignal;
  /** That of the run that sends it. The key is required, so that no caller can forget it. */
  rehearsal: Rehearsal | undefined;
  /** Its protocol says that it changes nothing, whatever its method. */
  isRead?: boolean;
}

/** A part of a header's value that is this long is taken for a secret in its own right. */
const SHORTEST_PART = 12;

/**
 * One guarded request, with the credential applied. Any status is a reply. What is returned or
 * thrown has the credential redacted already, and so may be recorded, cut or shown to a model.
 */
export async function exchange(request: ExchangeRequest): Promise<Reply> {
  const { url, downloads } = request;
  refuseRehearsedWrite(request);
  if (!request.credential) return fetchReply(url, request, request);
  const { id, credential } = await loadSendable(request.projectId, request.credential);
  checkOrigin(request, credential);
  const redactor = new Redactor(secretsOf(credential));
  try {
    const reply =
      credential.type === "oauth_client_credentials"
        ? await sendWithToken(request, id, credential, redactor)
        : await send(request, headerOf(credential), redactor);
    // The reply has come in time. Waiting for memory or for a job does not count against the request.
    const signal = currentClaim()?.signal ?? request.signal;
    return downloads?.isFile(reply)
      ? await redactDownload(reply, redactor, signal)
      : await redactReply(reply, redactor, signal);
  } catch (error) {
    throw redactor.error(error);
  }
}

/** The last line of defence: `context.call` refuses first, and can say more. */
function refuseRehearsedWrite({ rehearsal, method, isRead }: ExchangeRequest): void {
  const mayRead = !isSealed(rehearsal) && (isRead || onlyReads(rehearsal, method));
  if (mayWriteOutside(rehearsal) || mayRead) return;
  const action = `The step would send a ${method} request`;
  throw rehearsal?.kind === "test" ? notStubbed(action, "its node") : notRecorded(action);
}

/** Searches a file that came packed inside a reply for the credential, as a download is searched. */
export async function redactFile(
  {
    projectId,
    credential: key,
    signal,
  }: Pick<ExchangeRequest, "projectId" | "credential" | "signal">,
  bytes: Uint8Array,
  contentType: string,
): Promise<Uint8Array> {
  if (!key) return bytes;
  const { id, credential } = await loadSendable(projectId, key);
  const redactor = new Redactor(secretsOf(credential));
  if (credential.type === "oauth_client_credentials")
    redactor.add(tokenSourceOf(id, credential).recent);
  const reply = { status: 200, headers: { "content-type": contentType }, bytes };
  return (await redactDownload(reply, redactor, signal)).bytes;
}

async function loadSendable(
  projectId: string,
  key: string,
): Promise<{ id: string; credential: SendableCredential }> {
  const { id, credential } = await loadCredential(projectId, key);
  if ("url" in credential) {
    const message = `The credential "${credential.name}" is of type ${credential.type}, which no HTTP request can carry.`;
    throw new StepError("credential_type", message);
  }
  if (credential.type !== "signing_secret") return { id, credential };
  const message = `The credential "${credential.name}" is a signing secret, which checks a webhook's signatures and is sent nowhere. Choose one of another type.`;
  throw new StepError("credential_origin", message);
}

function checkOrigin(
  { url, headers = {} }: ExchangeRequest,
  { name, origins }: SendableCredential,
): void {
  const { origin, host } = parseUrl(String(url), "The address");
  if (!origins.includes(origin)) {
    throw new StepError(
      "credential_origin",
      `The credential "${name}" may be sent to ${origins.join(", ")}, but not to ${origin}. ` +
        "An admin can add an origin under Settings, Credentials.",
    );
  }
  // Behind a shared proxy, this header decides whose server gets the request.
  const named = Object.entries(headers).filter(([header]) => header.toLowerCase() === "host");
  if (named.every(([, value]) => value.toLowerCase() === host)) return;
  const message = `The credential "${name}" cannot be sent with a Host header other than ${host}.`;
  throw new StepError("credential_origin", message);
}

function headerOf(credential: Exclude<SendableCredential, OAuthCredential>): [string, string] {
  if (credential.type === "header") return [credential.header_name, credential.value];
  if (credential.type === "bearer") return ["authorization", `Bearer ${credential.token}`];
  const pair = Buffer.from(`${credential.username}:${credential.password}`);
  return ["authorization", `Basic ${pair.toString("base64")}`];
}

function secretsOf(credential: SendableCredential): string[] {
  switch (credential.type) {
    case "bearer":
      return [credential.token];
    case "header": {
      // Of "Token abc" or "session=abc; theme=dark", a server echoes the part that it has read.
      const { value } = credential;
      const parts = value.split(/[\s;,="]+/).filter(({ length }) => length >= SHORTEST_PART);
      return [value, value.replace(/^[\w-]+[ =]/, ""), ...parts];
    }
    case "basic": {
      // Many services take the key as the user name, with no password or a stand-in such as "X".
      const { username, password } = credential;
      if (password.length < SHORTEST_SECRET) return [`${username}:${password}`, username];
      const mayBeKey = username.length >= SHORTEST_PART && !username.includes("@");
      return [`${username}:${password}`, password, ...(mayBeKey ? [username] : [])];
    }
    case "oauth_client_credentials":
      return clientSecretsOf(credential);
  }
}

async function sendWithToken(
  request: ExchangeRequest,
  id: string,
  credential: OAuthCredential,
  redactor: Redactor,
): Promise<Reply> {
  const source = tokenSourceOf(id, credential);
  const attempt = async (): Promise<Reply> => {
    request.signal.throwIfAborted();
    const token = await unlessAborted(source.token(), request.signal);
    redactor.add(source.recent);
    const reply = await send(request, ["authorization", `Bearer ${token}`], redactor);
    redactor.add(source.recent);
    if (reply.status === 401) source.discard(token);
    return reply;
  };
  const first = await attempt();
  return first.status === 401 ? attempt() : first;
}

function send(
  { url, method, headers = {}, body, signal, maxBytes, downloads, events }: ExchangeRequest,
  [name, value]: [string, string],
  redactor: Redactor,
): Promise<Reply> {
  const others = Object.entries(headers).filter(([it]) => it.toLowerCase() !== name.toLowerCase());
  const beforeLeavingOrigin = (target: URL): void => {
    if (!redactor.finds(target.href)) return;
    const message = `The call was redirected to ${target.origin} with the credential in the address, so it went no further.`;
    throw new StepError("credential_origin", message);
  };
  const signed = Object.fromEntries([...others, [name, value]]);
  return fetchReply(
    url,
    { method, headers: signed, body, signal, beforeLeavingOrigin },
    { maxBytes, downloads, events: events && redactor.events(events) },
  );
}
