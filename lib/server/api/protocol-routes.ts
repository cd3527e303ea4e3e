import { Hono, type Context } from "hono";
import { RequestError } from "@/lib/core/errors";
import { getSnippets } from "@/lib/features/snippets/snippets";
import type { Actor } from "@/lib/platform/access/actor";
import { authenticate } from "@/lib/platform/access/authenticate";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { errorReply as mcpErrorReply } from "./mcp/errors";
import { completeChat } from "./openai/complete";
import { thrownReply } from "./openai/errors";
import { getModel, listModels } from "./openai/models";
import { refusalOf } from "./refusal";
import { jsonBody, reply } from "./request";

type Identify = (c: Context) => Promise<Actor>;

/** The OpenAI and MCP addresses. They check keys themselves, to refuse in their own shapes. */
export function protocolRoutes(localKey: string): Hono {
  const identify: Identify = (c) => authenticate(c.req.raw, localKey);
  return new Hono()
    .route("/", openAiRoutes(identify))
    .route("/", mcpRoutes(identify))
    .get("/workflows/:id/snippets", async (c) =>
      reply(await getSnippets(await identify(c), c.req.param("id"))),
    );
}

function openAiRoutes(identify: Identify): Hono {
  return new Hono()
    .get("/projects/:id/openai/models", async (c) =>
      reply({ object: "list", data: await listModels(await identify(c), c.req.param("id")) }),
    )
    .get("/projects/:id/openai/models/:slug", async (c) =>
      reply(await getModel(await identify(c), c.req.param("id"), c.req.param("slug"))),
    )
    .post("/projects/:id/openai/chat/completions", async (c) =>
      completeChat(await identify(c), c.req.param("id"), c.req.raw, () => jsonBody(c)),
    )
    .all("/projects/:id/openai/*", async (c) => {
      await identify(c);
      const message = `There is no route ${c.req.method} ${c.req.path}. This address takes GET /models and POST /chat/completions.`;
      throw new RequestError(404, "unknown_url", message);
    })
    .onError((thrown, c) => thrownReply(thrown, c.req.raw));
}

function mcpRoutes(identify: Identify): Hono {
  return new Hono()
    .post("/projects/:id/mcp", async (c) => {
      const actor = await identify(c);
      const { answerMcp } = await import("./mcp/server");
      return answerMcp(actor, c.req.param("id"), c.req.raw, () => jsonBody(c));
    })
    .all("/projects/:id/mcp", async (c) => {
      await authorizeProject(await identify(c), c.req.param("id"), "member");
      const message = "This MCP server keeps no sessions or open streams. It takes POST.";
      return mcpErrorReply({ status: 405, code: "method_not_allowed", message });
    })
    .onError((thrown) => mcpErrorReply(refusalOf(thrown)));
}
