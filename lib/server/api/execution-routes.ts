import { Hono } from "hono";
import { listExecutions } from "@/lib/features/executions/list";
import {
  cancelExecution,
  getExecution,
  getExecutionSnapshot,
  getStep,
  listArtifacts,
  listSpans,
} from "@/lib/features/executions/read";
import { listDigests } from "@/lib/features/executions/read-digests";
import { listItems } from "@/lib/features/executions/read-items";
import { getRunValues, getStepValues, getTrace } from "@/lib/features/executions/read-trace";
import { searchTrace } from "@/lib/features/executions/search-trace";
import {
  startDocumentExecution,
  startExecution,
  type StartOptions,
} from "@/lib/features/executions/start";
import { listExecutionUsers } from "@/lib/features/executions/users";
import { getOverview } from "@/lib/features/overview/overview";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { byIndex, pageOf, withoutPaging } from "./paging";
import { jsonBody, reply, type ApiContext, type ApiEnvironment } from "./request";

function startOptions(c: ApiContext): StartOptions {
  const idempotencyKey = c.req.header("idempotency-key");
  return { trigger: "api", idempotencyKey, signal: c.req.raw.signal };
}

export const executionRoutes = new Hono<ApiEnvironment>()
  .post("/workflows/:id/executions", async (c) =>
    reply(
      await startExecution(c.var.actor, c.req.param("id"), await jsonBody(c), startOptions(c)),
      201,
    ),
  )
  .post("/projects/:id/executions", async (c) =>
    reply(
      await startDocumentExecution(
        c.var.actor,
        c.req.param("id"),
        await jsonBody(c),
        startOptions(c),
      ),
      201,
    ),
  )
  .get("/projects/:id/executions", async (c) =>
    reply(await listExecutions(c.var.actor, c.req.param("id"), c.req.query())),
  )
  .get("/projects/:id/execution-users", async (c) =>
    reply(
      pageOf(
        await listExecutionUsers(c.var.actor, c.req.param("id"), withoutPaging(c.req.query())),
        c.req.query(),
        ({ id }) => [id],
      ),
    ),
  )
  .get("/projects/:id/overview", async (c) =>
    reply(await getOverview(c.var.actor, c.req.param("id"), c.req.query())),
  )
  .get("/workflows/:id/executions", async (c) => {
    const { id, projectId } = await findWorkflow(c.var.actor, c.req.param("id"), "member");
    return reply(
      await listExecutions(c.var.actor, projectId, {
        children: "true",
        ...c.req.query(),
        workflow_id: id,
      }),
    );
  })
  .get("/executions/:id", async (c) => reply(await getExecution(c.var.actor, c.req.param("id"))))
  .get("/executions/:id/trace", async (c) =>
    reply(await getTrace(c.var.actor, c.req.param("id"), c.req.query())),
  )
  .get("/executions/:id/trace/matches", async (c) =>
    reply(await searchTrace(c.var.actor, c.req.param("id"), c.req.query())),
  )
  .get("/executions/:id/values", async (c) =>
    reply(await getRunValues(c.var.actor, c.req.param("id"))),
  )
  .get("/executions/:id/digests", async (c) =>
    reply({ data: await listDigests(c.var.actor, c.req.param("id")) }),
  )
  .get("/executions/:id/artifacts", async (c) =>
    reply(pageOf(await listArtifacts(c.var.actor, c.req.param("id")), c.req.query(), byIndex)),
  )
  .get("/executions/:id/snapshot", async (c) =>
    reply({ document: await getExecutionSnapshot(c.var.actor, c.req.param("id")) }),
  )
  .get("/executions/:id/steps/:step", async (c) =>
    reply(await getStep(c.var.actor, c.req.param("id"), c.req.param("step"))),
  )
  .get("/executions/:id/steps/:step/spans", async (c) =>
    reply(
      pageOf(
        await listSpans(c.var.actor, c.req.param("id"), c.req.param("step"), c.req.query("ids")),
        c.req.query(),
        byIndex,
      ),
    ),
  )
  .get("/executions/:id/steps/:step/values", async (c) =>
    reply(await getStepValues(c.var.actor, c.req.param("id"), c.req.param("step"))),
  )
  .get("/executions/:id/steps/:step/items", async (c) =>
    reply(await listItems(c.var.actor, c.req.param("id"), c.req.param("step"), c.req.query())),
  )
  .post("/executions/:id/cancel", async (c) =>
    reply(await cancelExecution(c.var.actor, c.req.param("id"))),
  );
