import type { TraceSettings } from "./settings";
import { anyText, baseUrl, oneOf, readVariable, type Environment, type Kind } from "./variables";

const PROTOCOLS = ["http/protobuf", "http/json"];
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[ -~]*$/;

/** OpenTelemetry's standard variables. Without an endpoint the others are not looked at. */
export function readTraces(environment: Environment): TraceSettings | null {
  const read = <Value>(name: string, kind: Kind<Value>): Value | null =>
    readVariable(environment, `OTEL_${name}`, kind);
  const option = <Value>(name: string, kind: Kind<Value>): Value | null =>
    read(`EXPORTER_OTLP_TRACES_${name}`, kind) ?? read(`EXPORTER_OTLP_${name}`, kind);

  if (read("SDK_DISABLED", anyText)?.toLowerCase() === "true") return null;
  if (read("TRACES_EXPORTER", anyText)?.toLowerCase() === "none") return null;
  const url =
    read("EXPORTER_OTLP_TRACES_ENDPOINT", tracesAddress) ??
    read("EXPORTER_OTLP_ENDPOINT", collectorAddress);
  if (!url) return null;
  const resource = read("RESOURCE_ATTRIBUTES", pairs) ?? {};
  const name = read("SERVICE_NAME", anyText) ?? resource["service.name"] ?? "switchboard";
  return {
    url,
    protocol: option("PROTOCOL", oneOf(PROTOCOLS)) === "http/json" ? "http/json" : "http/protobuf",
    headers: option("HEADERS", headers) ?? {},
    resource: { ...resource, "service.name": name },
  };
}

const tracesAddress: Kind<string> = {
  expected: "an http or https address, such as http://127.0.0.1:4318/v1/traces",
  read: (text) => baseUrl.read(text) && new URL(text).href,
  sensitive: true,
};

const collectorAddress: Kind<string> = {
  expected: "an http or https address, such as http://127.0.0.1:4318",
  read: (text) => {
    if (!baseUrl.read(text)) return undefined;
    const url = new URL(text);
    url.pathname = url.pathname.replace(/\/?$/, "/v1/traces");
    return url.href;
  },
  sensitive: true,
};

const pairs: Kind<Record<string, string>> = {
  expected: "like name=value,other=value, with commas and percent signs in a value percent-encoded",
  read: (text) => {
    const entries = text.split(",").filter((entry) => entry.trim());
    const read = entries.map(readPair);
    return read.every((pair) => pair !== undefined) ? Object.fromEntries(read) : undefined;
  },
  sensitive: true,
};

const headers: Kind<Record<string, string>> = {
  ...pairs,
  read: (text) => {
    const read = pairs.read(text);
    const isSendable = Object.entries(read ?? {}).every(
      ([name, value]) => HEADER_NAME.test(name) && HEADER_VALUE.test(value),
    );
    return isSendable ? read : undefined;
  },
};

function readPair(entry: string): [string, string] | undefined {
  const sign = entry.indexOf("=");
  const name = entry.slice(0, Math.max(sign, 0)).trim();
  try {
    return name ? [name, decodeURIComponent(entry.slice(sign + 1).trim())] : undefined;
  } catch {
    return undefined;
  }
}
