import { isIPv6 } from "node:net";
import { homedir } from "node:os";
import path from "node:path";
import { getHeapStatistics } from "node:v8";
import { StartError } from "@/lib/core/errors";
import { DEFAULT_LIMITS, LIMIT_VARIABLES, MEGABYTE, type Limits } from "@/lib/core/limits";
import { readEnvironment } from "./environment";
import { DEFAULT_INTERVALS, intervalList } from "./intervals";
import { readProxies } from "./proxies";
import { readMailSettings } from "./read-mail";
import { readSignOn } from "./read-sign-on";
import { readTraces } from "./read-traces";
import type { Settings } from "./settings";
import {
  anyText,
  baseUrl,
  headerToken,
  hostList,
  listenHost,
  oneOf,
  origin,
  positiveNumber,
  postgresUrl,
  readVariable,
  wholeNumber,
  type Environment,
  type Kind,
} from "./variables";

/** The settings as the variables give them: the secret may still have to be generated. */
export type Configuration = Omit<Settings, "secret"> & { secret: string | null };

type Read = <Value>(name: string, kind: Kind<Value>) => Value | null;

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"];
const DEFAULT_OPENAI = { baseUrl: "https://api.openai.com/v1", model: "gpt-4.1-mini" };
const MINUTES_IN_A_YEAR = 365 * 24 * 60;

/** Reads and checks every variable. Writes nothing and opens no database. */
export function readSettings(environment: Environment = readEnvironment()): Configuration {
  const read: Read = (name, kind) => readVariable(environment, name, kind);
  const port = read("PORT", wholeNumber(0, 65535)) ?? 3000;
  const host = read("SWITCHBOARD_HOST", listenHost) ?? "127.0.0.1";
  const url = read("SWITCHBOARD_URL", origin) ?? localUrl(host, port);
  return {
    port,
    host,
    url,
    dataDir: resolveFolder(read("SWITCHBOARD_DATA_DIR", anyText) ?? "~/.switchboard"),
    databaseUrl: read("DATABASE_URL", postgresUrl),
    secret: read("SWITCHBOARD_SECRET", anyText),
    adminKey: read("SWITCHBOARD_ADMIN_KEY", headerToken),
    ...readSignOn(environment),
    allowHosts: read("SWITCHBOARD_ALLOW_HOSTS", hostList) ?? [],
    proxies: readProxies(environment),
    mail: readMailSettings(environment, url),
    workflowTimeoutMinutes:
      read("SWITCHBOARD_WORKFLOW_TIMEOUT_MINUTES", positiveNumber(MINUTES_IN_A_YEAR)) ?? 120,
    blackboard: read("SWITCHBOARD_BLACKBOARD", oneOf(["on", "off"])) !== "off",
    maxRunning: read("SWITCHBOARD_MAX_RUNNING", wholeNumber(1, 1_000_000)) ?? 2500,
    maxQueued: read("SWITCHBOARD_MAX_QUEUED", wholeNumber(0, 1_000_000)) ?? 10_000,
    inFlightBytes:
      MEGABYTE *
      (read("SWITCHBOARD_MAX_IN_FLIGHT_MB", wholeNumber(1, 1_000_000)) ?? inFlightMegabytes()),
    drainSeconds: read("SWITCHBOARD_DRAIN_SECONDS", wholeNumber(0, 86_400)) ?? 8,
    retentionDays: read("SWITCHBOARD_RETENTION_DAYS", positiveNumber(36_500)),
    intervals: read("SWITCHBOARD_INTERVALS", intervalList) ?? DEFAULT_INTERVALS,
    openai: readOpenai(read),
    modelHub: read("HF_ENDPOINT", baseUrl) ?? "https://huggingface.co",
    slackUrl: read("SWITCHBOARD_SLACK_URL", baseUrl) ?? "https://slack.com/api",
    limits: readLimits(read),
    logLevel: read("SWITCHBOARD_LOG_LEVEL", oneOf(LOG_LEVELS)) ?? "warn",
    traces: readTraces(environment),
  };
}

/** JSON takes ten times its size or more while it is parsed, checkpointed and recorded. */
function inFlightMegabytes(): number {
  return Math.ceil(getHeapStatistics().heap_size_limit / 32 / MEGABYTE);
}

/** The address at which this machine reaches a server that listens on `host`. */
export function localUrl(host: string, port: number): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  const name = isIPv6(reachable) ? `[${reachable}]` : reachable;
  return port === 80 ? `http://${name}` : `http://${name}:${port}`;
}

/** No shell has expanded a `~` that comes from a `.env` file. */
function resolveFolder(folder: string): string {
  return path.resolve(folder.replace(/^~(?=$|[/\\])/, () => homedir()));
}

function readOpenai(read: Read): Settings["openai"] {
  const apiKey = read("OPENAI_API_KEY", headerToken);
  const address = read("OPENAI_BASE_URL", baseUrl);
  const model = read("OPENAI_MODEL", anyText);
  if (!apiKey && !address) return null;
  if (!apiKey && !model) {
    throw new StartError("OPENAI_BASE_URL is set, so OPENAI_MODEL must name one of its models.");
  }
  return {
    apiKey,
    baseUrl: address ?? DEFAULT_OPENAI.baseUrl,
    model: model ?? DEFAULT_OPENAI.model,
  };
}

function readLimits(read: Read): Limits {
  function count(name: keyof Limits, most: number): number {
    return read(LIMIT_VARIABLES[name], wholeNumber(1, most)) ?? DEFAULT_LIMITS[name];
  }

  // A JavaScript string cannot hold much more than 500 MB.
  function bytes(name: keyof Limits, most = 500): number {
    const megabytes = read(LIMIT_VARIABLES[name], positiveNumber(most));
    return megabytes === null ? DEFAULT_LIMITS[name] : Math.ceil(megabytes * MEGABYTE);
  }

  return {
    documentNodes: count("documentNodes", 1_000_000),
    documentFields: count("documentFields", 1_000_000),
    documentBytes: bytes("documentBytes"),
    jsonDepth: count("jsonDepth", 1000),
    payloadBytes: bytes("payloadBytes"),
    fileBytes: bytes("fileBytes", 2000),
    unpackedBytes: bytes("unpackedBytes", 100_000),
  };
}
