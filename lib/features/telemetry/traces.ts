// The only file that imports OpenTelemetry. It is loaded only when an endpoint is set.
import type { Agent as HttpAgent } from "node:http";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { createHash } from "node:crypto";
import {
  SpanKind,
  SpanStatusCode,
  TraceFlags,
  type HrTime,
  type SpanContext,
} from "@opentelemetry/api";
import { resourceFromAttributes, type Resource } from "@opentelemetry/resources";
import type { ReadableSpan, SpanExporter } from "@opentelemetry/sdk-trace";
import { proxyFor } from "@/lib/platform/settings/proxies";
import { settings, type TraceSettings } from "@/lib/platform/settings/settings";
import { describeRun, describeSpan, describeStep, type Described } from "./describe";
import { readRuns, readSpans, readSteps, type Finished } from "./records";

const SPANS_PER_REQUEST = 500;
const FAILURES = ["failed", "timed_out", "refused"];
const SCOPE = { name: "switchboard" };

/** Gives the function that reads runs and sends their spans. It rejects if the collector does not take them. */
export async function openTraces({
  url,
  protocol,
  headers,
  resource: attributes,
}: TraceSettings): Promise<(finished: Finished[]) => Promise<void>> {
  const { OTLPTraceExporter } =
    protocol === "http/json"
      ? await import("@opentelemetry/exporter-trace-otlp-http")
      : await import("@opentelemetry/exporter-trace-otlp-proto");
  const proxy = proxyFor(new URL(url), settings().proxies);
  const Agent = url.startsWith("https:") ? HttpsProxyAgent : HttpProxyAgent;
  const httpAgentOptions = proxy
    ? (): HttpAgent => new Agent(proxy, { keepAlive: true })
    : undefined;
  const exporter = new OTLPTraceExporter({ url, headers, httpAgentOptions });
  const resource = resourceFromAttributes(attributes);

  return async (finished) => {
    const spans: ReadableSpan[] = [];
    for await (const described of describeAll(finished)) {
      spans.push(toSpan(described, resource));
      if (spans.length === SPANS_PER_REQUEST) await send(exporter, spans.splice(0));
    }
    if (spans.length > 0) await send(exporter, spans);
  };
}

async function* describeAll(finished: Finished[]): AsyncGenerator<Described> {
  const ended = finished.flatMap(({ executionId, stepId }) => (stepId ? [] : executionId));
  for (const run of await readRuns(ended)) yield describeRun(run);
  for await (const step of readSteps(ended)) yield describeStep(step);
  for await (const span of readSpans(finished)) yield describeSpan(span);
}

function send(exporter: SpanExporter, spans: ReadableSpan[]): Promise<void> {
  return new Promise((resolve, reject) => {
    exporter.export(spans, ({ error }) => (error ? reject(firstOf(error)) : resolve()));
  });
}

/** A host with several addresses fails with an error that has no message of its own. */
function firstOf(error: Error): unknown {
  return error instanceof AggregateError ? error.errors[0] : error;
}

function toSpan(described: Described, resource: Resource): ReadableSpan {
  const { record, parentId, name, isClient } = described;
  const { id, root_id, status, started_at, finished_at } = record;
  const hasFailed = FAILURES.includes(status);
  const attributes = Object.entries({
    ...described.attributes,
    "gen_ai.conversation.id": record.conversation_id,
    "error.type": hasFailed ? (record.error_code ?? status) : null,
    "switchboard.execution.id": record.execution_id,
    "switchboard.status": status,
  }).flatMap(([key, value]) => (value == null ? [] : [[key, value] as const]));
  const context = contextOf(root_id, id);
  // The start and the end may be by the clocks of different machines.
  const duration = Math.max(0, finished_at.getTime() - started_at.getTime());
  return {
    name,
    kind: isClient ? SpanKind.CLIENT : SpanKind.INTERNAL,
    spanContext: () => context,
    parentSpanContext: parentId ? contextOf(root_id, parentId) : undefined,
    startTime: hrTime(started_at.getTime()),
    endTime: hrTime(started_at.getTime() + duration),
    duration: hrTime(duration),
    status: { code: hasFailed ? SpanStatusCode.ERROR : SpanStatusCode.UNSET },
    attributes: Object.fromEntries(attributes),
    links: [],
    events: [],
    ended: true,
    resource,
    instrumentationScope: SCOPE,
    droppedAttributesCount: 0,
    droppedEventsCount: 0,
    droppedLinksCount: 0,
  };
}

/** Made of the records' ids alone, so every process gives a record the same place in the same trace. */
function contextOf(rootId: string, id: string): SpanContext {
  return {
    traceId: rootId.replaceAll("-", ""),
    spanId: createHash("sha256").update(id).digest("hex").slice(0, 16),
    traceFlags: TraceFlags.SAMPLED,
  };
}

function hrTime(milliseconds: number): HrTime {
  return [Math.floor(milliseconds / 1000), (milliseconds % 1000) * 1_000_000];
}
