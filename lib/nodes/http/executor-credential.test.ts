import { expect, it } from "vitest";
import { settings } from "@/lib/platform/settings/settings";
import { call, http, line, superAgent, turns } from "@/test/documents";
import { query } from "@/test/query";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();

/** Its start is searched for, so that a value that was cut in two is found as well. */
const START = "Zq7Kx9Wv";
const SECRETS = {
  token: `${START}/tok+en"<1>`,
  client: `${START}-client`,
  access: `${START}-access`,
};
const CANARY = "Jm4Rt8Yp-is-no-secret";

function formsOf(text) {
  const inBase64 = [0, 1, 2].map((skip) =>
    Buffer.from(text.slice(skip, skip + 6)).toString("base64"),
  );
  return [text, text.toLowerCase(), Buffer.from(text).toString("hex"), ...inBase64];
}

/** The tables, of every schema, that hold the text in any form. */
async function tablesHolding(text) {
  const url = settings().databaseUrl;
  const tables = await query(
    url,
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
     WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`,
  );
  const holding = [];
  for (const { name } of tables) {
    const rows = JSON.stringify(await query(url, `SELECT t::text FROM ${name} t`));
    if (formsOf(text).some((form) => rows.includes(form))) holding.push(name);
  }
  return holding;
}

function echo({ url, headers: { authorization } }) {
  if (url === "/token") return { body: { access_token: SECRETS.access } };
  if (url === "/refuse") return { status: 401, body: { error: `${CANARY} ${SECRETS.client}` } };
  const value = authorization.replace("Bearer ", "");
  if (url === "/fail") return { status: 500, body: CANARY.padEnd(990, ".") + value };
  const encoded = ["", "a", "ab"].map((lead) => Buffer.from(lead + value).toString("base64"));
  const body = JSON.stringify({ CANARY, value, encoded, link: encodeURIComponent(value) });
  return {
    headers: { "x-echo": authorization },
    body: url === "/wide" ? Buffer.from(`\ufeff${body}`, "utf16le") : body,
  };
}

it("keeps an echoed credential out of every table, every prompt and every reply", async () => {
  const service = await startService(echo);
  const project = await api.project();
  const client = {
    type: "oauth_client_credentials",
    client_id: "app",
    client_secret: SECRETS.client,
  };
  for (const credential of [
    { name: "bearer", type: "bearer", token: SECRETS.token },
    { name: "oauth", ...client, token_url: `${service.url}/token` },
    { name: "refused", ...client, token_url: `${service.url}/refuse` },
  ]) {
    await api.ok("POST", `/projects/${project.id}/credentials`, {
      ...credential,
      origins: [service.url],
    });
  }
  const cases = [
    ["bearer", "echo"],
    ["bearer", "wide"],
    ["bearer", "fail"],
    ["oauth", "echo"],
    ["refused", "echo"],
  ];
  const runs = [];
  for (const [credential, path] of cases) {
    // A failure that is tried again is kept in a checkpoint.
    const retry = { attempts: 2, backoff_seconds: 0 };
    const nodes = [{ ...http("call", `${service.url}/${path}`, { credential }), retry }];
    runs.push(await project.run(line(`${credential} ${path}`, nodes, { description: "Calls." })));
  }
  const model = await project.model((request) =>
    turns(request.toolNames.filter((name) => !name.startsWith("__")).map((name) => call(name)))(
      request,
    ),
  );
  runs.push(await project.run(line("Front door", [superAgent()])));

  expect(service.requests[0].headers.authorization).toBe(`Bearer ${SECRETS.token}`);
  expect(runs.map(({ error }) => error?.code)).toEqual([
    undefined,
    undefined,
    "http_error",
    undefined,
    "credential_token",
    undefined,
  ]);
  expect(runs[1].output.body).toMatchObject({ value: "[redacted]", link: "[redacted]" });
  // The canary came back beside the secrets, and so shows that the searches look where they went.
  const { toolResults } = model.requests.findLast((request) => request.toolResults.length > 0);
  expect(toolResults.filter((result) => result.includes(CANARY))).toHaveLength(cases.length);
  const schemas = (await tablesHolding(CANARY)).map((name) => name.split(".")[0]);
  expect(schemas).toEqual(expect.arrayContaining(["public", "dbos"]));

  expect(await tablesHolding(START)).toEqual([]);
  const shown = JSON.stringify([runs, model.requests]);
  expect(formsOf(START).filter((form) => shown.includes(form))).toEqual([]);
});
