import fs from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, test } from "vitest";
import { StartError } from "@/lib/core/errors";
import { DEFAULT_LIMITS, MEGABYTE } from "@/lib/core/limits";
import { cleanUp, temporaryFolder } from "@/test/process";
import { readEnvironment } from "./environment";
import { readSettings } from "./read-settings";

/** Every variable that is read, found by watching the reading. */
const NAMES: string[] = [];
readSettings(new Proxy({}, { get: (_target, name: string) => void NAMES.push(name) }));

test("with no variables there are the documented defaults", () => {
  expect(readSettings({})).toEqual({
    port: 3000,
    host: "127.0.0.1",
    url: "http://127.0.0.1:3000",
    dataDir: path.join(homedir(), ".switchboard"),
    databaseUrl: null,
    secret: null,
    slackUrl: "https://slack.com/api",
    adminKey: null,
    oidc: null,
    passwords: true,
    allowHosts: [],
    proxies: { http: null, https: null, exceptions: [] },
    workflowTimeoutMinutes: 120,
    blackboard: true,
    maxRunning: 2500,
    inFlightBytes: expect.any(Number),
    mail: null,
    maxQueued: 10_000,
    drainSeconds: 8,
    retentionDays: null,
    intervals: {
      heartbeat: 2000,
      death: 20_000,
      reconnect: 5000,
      pause: 3000,
      sweep: 2000,
      resume: 200,
      schedules: 1000,
      silence: 5000,
    },
    openai: null,
    modelHub: "https://huggingface.co",
    limits: DEFAULT_LIMITS,
    logLevel: "warn",
    traces: null,
  });
});

test("intervals that are not named keep their defaults", () => {
  const { intervals } = readSettings({ SWITCHBOARD_INTERVALS: "sweep=500, death=30000" });
  expect(intervals).toEqual({ ...readSettings({}).intervals, sweep: 500, death: 30_000 });
});

test("an empty value means unset", () => {
  const empty = Object.fromEntries(NAMES.map((name) => [name, " "]));
  expect(readSettings(empty)).toEqual(readSettings({}));
});

test("every variable is documented", () => {
  const page = fs.readFileSync("docs/reference/configuration.md", "utf8");
  expect(NAMES).toContain("DATABASE_URL");
  expect(NAMES.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test.each([
  [
    { SWITCHBOARD_HOST: "[::1]", PORT: "8080" },
    { host: "::1", url: "http://[::1]:8080" },
  ],
  [{ SWITCHBOARD_HOST: "0.0.0.0" }, { url: "http://127.0.0.1:3000" }],
  [{ SWITCHBOARD_URL: "HTTPS://Flows.example.com:443/" }, { url: "https://flows.example.com" }],
  [{ SWITCHBOARD_DATA_DIR: "~/a b" }, { dataDir: path.join(homedir(), "a b") }],
  [{ SWITCHBOARD_DATA_DIR: "data" }, { dataDir: path.resolve("data") }],
  [{ DATABASE_URL: "postgres://me@/db?host=/run" }, { databaseUrl: "postgres://me@/db?host=/run" }],
  [
    { SWITCHBOARD_ALLOW_HOSTS: " Intranet:80, ::1,[0:0::1]:8080,127.0.0.1," },
    { allowHosts: ["intranet:80", "[::1]", "[::1]:8080", "127.0.0.1"] },
  ],
  [{ SWITCHBOARD_WORKFLOW_TIMEOUT_MINUTES: "0.05" }, { workflowTimeoutMinutes: 0.05 }],
  [{ SWITCHBOARD_MAX_PAYLOAD_MB: "20" }, { limits: { payloadBytes: 20 * MEGABYTE } }],
  [
    { OPENAI_API_KEY: "sk-1" },
    { openai: { apiKey: "sk-1", baseUrl: "https://api.openai.com/v1" } },
  ],
  [
    { OPENAI_BASE_URL: "http://localhost:11434/v1/", OPENAI_MODEL: "qwen3" },
    { openai: { apiKey: null, baseUrl: "http://localhost:11434/v1", model: "qwen3" } },
  ],
])("%j is read", (variables, expected) => {
  expect(readSettings(variables)).toMatchObject(expected);
});

test.each([
  ["PORT", "http"],
  ["PORT", "65536"],
  ["PORT", "80.5"],
  ["SWITCHBOARD_HOST", "localhost:3000"],
  ["SWITCHBOARD_URL", "example.com"],
  ["SWITCHBOARD_URL", "https://example.com/flows"],
  ["DATABASE_URL", "mysql://me:hunter2@db/flows"],
  ["DATABASE_URL", "postgres://me:hunter2/x@db/flows"],
  ["DATABASE_URL", "postgres://me:12#hunter2@db/flows"],
  ["SWITCHBOARD_ADMIN_KEY", "hunter2 hunter2"],
  ["SWITCHBOARD_ALLOW_HOSTS", "http://intranet"],
  ["SWITCHBOARD_ALLOW_HOSTS", "10.0.0.0/8"],
  ["SWITCHBOARD_ALLOW_HOSTS", "*"],
  ["SWITCHBOARD_WORKFLOW_TIMEOUT_MINUTES", "0"],
  ["SWITCHBOARD_RETENTION_DAYS", "-1"],
  ["SWITCHBOARD_INTERVALS", "nap=500"],
  ["SWITCHBOARD_INTERVALS", "sweep=0"],
  ["SWITCHBOARD_INTERVALS", "heartbeat=4000,death=7000"],
  ["SWITCHBOARD_MAX_JSON_DEPTH", "1e9"],
  ["SWITCHBOARD_LOG_LEVEL", "loud"],
  ["OPENAI_BASE_URL", "localhost:11434"],
  ["OPENAI_BASE_URL", "http://localhost:11434/v1"],
])("%s=%s is refused by name, and no password is repeated", (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} (?!.*hunter2)`));
});

test("any value is either read, or refused in one line that names its variable", () => {
  const values = fc.oneof(fc.string({ unit: "binary" }), fc.string(), fc.webUrl(), fc.ipV6());
  const property = fc.property(fc.constantFrom(...NAMES), values, (name, value) => {
    try {
      readSettings({ [name]: value });
    } catch (error) {
      expect(error).toBeInstanceOf(StartError);
      expect((error as Error).message).toMatch(new RegExp(`^${name} [^\n]+$`));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

describe("a .env file", () => {
  afterEach(cleanUp);

  const text = `\ufeffA=1\r\n# note\r\nexport B="two # words"\r\nC = 'a$b' # note\r\nD=\r\nE=x=y\r\n`;

  function saved(encoding: BufferEncoding): string {
    const file = path.join(temporaryFolder(), ".env");
    fs.writeFileSync(file, text, encoding);
    return file;
  }

  test.each(["utf8", "utf16le"] as const)("is read as editors save it in %s", (encoding) => {
    const expected = { A: "1", B: "two # words", C: "a$b", D: "", E: "x=y" };
    expect(readEnvironment(saved(encoding), {})).toEqual(expected);
  });

  test("gives way to real variables, even empty ones", () => {
    expect(readEnvironment(saved("utf8"), { A: "real", B: "" })).toMatchObject({
      A: "real",
      B: "",
    });
  });

  test("may be missing, or be a folder", () => {
    const folder = temporaryFolder();
    expect(readEnvironment(folder, { A: "1" })).toEqual({ A: "1" });
    expect(readEnvironment(path.join(folder, ".env"), {})).toEqual({});
  });
});
