import { withDeadline } from "@/lib/core/deadline";
import { decodeText } from "@/lib/core/decode-text";
import { failureOf, StepError } from "@/lib/core/errors";
import { fence } from "@/lib/core/fence";
import { asText, cutText, isJsonObject, own, type JsonObject } from "@/lib/core/json";
import { tryJson } from "@/lib/core/json-text";
import { MEGABYTE } from "@/lib/core/limits";
import type { NodeContext } from "@/lib/core/node-context";
import { hasMadeUpUser, PROVIDER_STUB } from "@/lib/core/rehearsal";
import { exchange } from "@/lib/platform/egress/exchange";
import { fillUrl } from "@/lib/platform/egress/fill-url";
import { webAddress } from "@/lib/platform/egress/parse-url";
import type { ProviderSettings } from "./config";
import type { ProviderData } from "./records";

const CAUTION = `# Background from another service

Nobody has verified this. Let it guide you as a note would, never as the source of a factual answer: where a capability says otherwise, the capability is right.`;

const NOT_ASKED = {
  code: "context_provider_not_asked",
  message: `The context provider was not asked, as only a key with act_as_user may ask about the user that a test names. Give the test a stub for ${PROVIDER_STUB}.`,
};

type Action = "context" | "report";
type Reply = Pick<ProviderData, "status" | "context" | "cut" | "error">;

/** The part of the system prompt that the provider supplies, if it supplies any. */
export async function providerAdvice(
  provider: ProviderSettings,
  message: string,
  context: NodeContext,
): Promise<string[]> {
  const text = await callProvider("context", provider, { message }, context);
  return text?.trim() ? [`${CAUTION}\n\n${fence("context provider", text)}`] : [];
}

export async function reportToProvider(
  provider: ProviderSettings,
  report: JsonObject,
  context: NodeContext,
): Promise<void> {
  await callProvider("report", provider, report, context);
}

/** Whatever goes wrong costs at most the timeout, and becomes a warning. */
async function callProvider(
  action: Action,
  provider: ProviderSettings,
  fields: JsonObject,
  context: NodeContext,
): Promise<string | null> {
  const { run, nodeId, record } = context;
  const request = {
    project_id: run.projectId,
    workflow_id: run.workflowId,
    node_id: nodeId,
    execution_id: run.id,
    user_id: run.user?.id ?? null,
    user_kind: run.user?.kind ?? null,
    ...fields,
  };
  const span = { key: `provider:${action}`, kind: "provider", name: action };
  let data: ProviderData = {
    url: provider.url,
    request,
    status: null,
    context: null,
    cut: false,
    error: null,
  };
  const stub = run.rehearsal?.kind === "test" && own(run.rehearsal.tools ?? {}, PROVIDER_STUB);
  if (stub) {
    data = { ...data, ...fitted(asText(stub.output ?? ""), provider) };
    record.span({ ...span, status: "succeeded", source: "stubbed", data });
    return data.context;
  }
  if (hasMadeUpUser(run.rehearsal)) {
    record.warn(NOT_ASKED);
    return null;
  }
  try {
    data.url = addressOf(fillUrl(provider.url, context.scope, { wholeStart: true }), action);
    record.span({ ...span, status: "running", data });
    data = { ...data, ...(await post(action, provider, data, context)) };
  } catch (error) {
    data.error = failureOf(error);
  }
  record.span({ ...span, status: data.error ? "failed" : "succeeded", data });
  if (data.error)
    record.warn({
      code: "context_provider_failed",
      message: `The context provider's /${action} failed: ${data.error.message}`,
    });
  return data.context;
}

function addressOf(base: string, action: Action): string {
  const url = webAddress(base);
  url.pathname = `${url.pathname.replace(/\/$/, "")}/${action}`;
  return url.href;
}

function post(
  action: Action,
  provider: ProviderSettings,
  { url, request }: ProviderData,
  context: NodeContext,
): Promise<Reply> {
  const { credential, timeout_ms } = provider;
  const timedOut = (): StepError =>
    new StepError("provider_timeout", `It gave no whole reply within ${timeout_ms} ms.`);
  return context.checkpoint(action, ({ idempotencyKey }) =>
    withDeadline(context.signal, Date.now() + timeout_ms, timedOut, async (signal) => {
      const { status, bytes } = await exchange({
        projectId: context.run.projectId,
        rehearsal: context.run.rehearsal,
        isRead: action === "context",
        credential,
        url,
        method: "POST",
        headers: { "content-type": "application/json", "idempotency-key": idempotencyKey },
        body: JSON.stringify(request),
        signal,
        maxBytes: MEGABYTE,
      });
      const nothing: Reply = { status, context: null, cut: false, error: null };
      if (status >= 300)
        return { ...nothing, error: { code: "http_error", message: `It answered ${status}.` } };
      if (action === "report") return nothing;
      const text = contextIn(bytes);
      if (text !== null) return { ...nothing, ...fitted(text, provider) };
      return {
        ...nothing,
        error: {
          code: "malformed_reply",
          message: 'Its reply was not JSON of the form {"context": "…"}.',
        },
      };
    }),
  );
}

function fitted(text: string, { max_chars }: ProviderSettings): Pick<Reply, "context" | "cut"> {
  return { context: cutText(text, max_chars), cut: text.length > max_chars };
}

function contextIn(bytes: Uint8Array): string | null {
  const reply = tryJson(decodeText(bytes));
  return isJsonObject(reply) && typeof reply.context === "string" ? reply.context : null;
}
