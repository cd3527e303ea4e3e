import { Hono } from "hono";
import { saveAsTest, testFromRun } from "@/lib/features/testing/from-run";
import { testWorkflow } from "@/lib/features/testing/test-workflow";
import { jsonBody, reply, type ApiEnvironment } from "./request";

export const testRoutes = new Hono<ApiEnvironment>()
  .post("/workflows/:id/test", async (c) => {
    const options = { signal: c.req.raw.signal };
    return reply(await testWorkflow(c.var.actor, c.req.param("id"), await jsonBody(c), options));
  })
  .get("/executions/:id/as-test", async (c) =>
    reply(await testFromRun(c.var.actor, c.req.param("id"))),
  )
  .post("/executions/:id/save-as-test", async (c) =>
    reply(await saveAsTest(c.var.actor, c.req.param("id"), await jsonBody(c)), 201),
  );
