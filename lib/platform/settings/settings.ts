import type { Limits } from "@/lib/core/limits";
import { processWide } from "@/lib/core/process-wide";
import type { ServerAddress } from "@/lib/core/server-address";
import type { Intervals } from "./intervals";
import type { Proxies } from "./proxies";

export interface Settings {
  port: number;
  host: string;
  /** The public address, without a trailing slash. */
  url: string;
  dataDir: string;
  /** Null when the product runs its own PostgreSQL. */
  databaseUrl: string | null;
  /** From `SWITCHBOARD_SECRET`, or else the one generated in the data directory. */
  secret: string;
  adminKey: string | null;
  /** Null without single sign-on. */
  oidc: OidcSettings | null;
  /** Whether anybody may sign in with a password. */
  passwords: boolean;
  /** Lower case; a host, or `host:port`. IPv6 addresses are in brackets. */
  allowHosts: string[];
  proxies: Proxies;
  /** Null unless the product itself is to send mail. */
  mail: { server: ServerAddress; from: string } | null;
  workflowTimeoutMinutes: number;
  /** Whether agents keep whole results, and get the tool that reads them. */
  blackboard: boolean;
  /** The root runs that this process has going at once. Further ones are queued. */
  maxRunning: number;
  maxQueued: number;
  /** The budget for large replies, uploads and results in memory. */
  inFlightBytes: number;
  /** How long SIGTERM lets requests and runs go on. */
  drainSeconds: number;
  retentionDays: number | null;
  intervals: Intervals;
  /** The `OPENAI_` variables, when set: the model of a project that has no connection. */
  openai: { apiKey: string | null; baseUrl: string; model: string } | null;
  /** Where a local embedding model is downloaded from. */
  modelHub: string;
  /** The base address of Slack's Web API. */
  slackUrl: string;
  limits: Limits;
  logLevel: string;
  /** Null unless an OTLP endpoint is set. */
  traces: TraceSettings | null;
}

export interface OidcSettings {
  /** Without a trailing slash. */
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** Ends "Continue with …". */
  name: string;
  /** Null for the usual ones. */
  scopes: string[] | null;
  groupsClaim: string;
  sessionHours: number;
}

export interface TraceSettings {
  url: string;
  protocol: "http/protobuf" | "http/json";
  headers: Record<string, string>;
  resource: Record<string, string>;
}

export const { get: settings, set: setSettings } = processWide<Settings>("settings");
