import { readdirSync, readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { createTestDatabase } from "@/test/database";
import { call, turns } from "@/test/documents";
import { query } from "@/test/query";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();
const read = (name) => readFileSync(`examples/hr-front-door/${name}`, "utf8");

it("answers from an imported API and a database, and writes only once approved", async () => {
  const database = await createTestDatabase();
  onTestFinished(() => database.drop());
  await query(database.url, read("schema.sql"));
  const hr = await startService(({ method }) => ({
    body: method === "GET" ? ["2030-10-03"] : { ticket: "T-7" },
  }));
  const project = await api.project();
  const add = (path, body) => api.ok("POST", `/projects/${project.id}/${path}`, body);
  await add("credentials", { name: "HR database", type: "postgres", url: database.url });
  await add("credentials", {
    name: "HR",
    type: "bearer",
    token: "the-hr-token",
    origins: [hr.url],
  });
  const model = await project.model(
    turns(
      [call("uc_my-leave", {})],
      [call("uc_hr-list-holidays", { office: "Berlin" })],
      [call("uc_hr-create-ticket", { subject: "Carry leave over" })],
    ),
  );
  await add("imports/openapi", {
    document: read("openapi.json"),
    base_url: hr.url,
    credential: "HR",
    publish: true,
  });
  const files = readdirSync("examples/hr-front-door/workflows").map((name) => ({
    name,
    text: read(`workflows/${name}`),
  }));
  const { workflows } = await add("import", { files, publish: true });

  const door = workflows.find(({ slug }) => slug === "hr-front-door");
  const user = { user_id: "e1", user_attributes: { employee_id: "E-1001" } };
  const run = await api.run(
    door,
    { message: "My leave and holidays? Ask HR to carry it over." },
    user,
  );
  expect([run.status, hr.paths()]).toEqual(["waiting", ["/offices/Berlin/holidays"]]);
  await api.answer((await project.tasks())[0]);
  expect((await api.final(run)).status).toBe("succeeded");
  expect(hr.requests[1]).toMatchObject({
    body: '{"subject":"Carry leave over"}',
    headers: { authorization: "Bearer the-hr-token" },
  });
  const told = model.requests
    .flatMap(({ body }) => body.messages)
    .filter(({ role }) => role === "tool");
  expect(JSON.stringify(told)).toMatch(/11\.5.*2030-10-03.*T-7/);
  expect(JSON.stringify(told)).not.toContain("Lisbon");
});
