// A context provider with no dependencies. It tells the agent what each user has asked lately.
//
//   PORT=4000 TOKEN=optional node examples/context-provider/server.js
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const KEPT_PER_USER = 5;
const { PORT = "4000", TOKEN } = process.env;

/** By project and user, and within that by step, since a report may arrive twice after a crash. */
const questions = new Map();

function questionsOf({ project_id, user_kind, user_id }) {
  if (!user_id) return new Map();
  const key = JSON.stringify([project_id, user_kind, user_id]);
  if (!questions.has(key)) questions.set(key, new Map());
  return questions.get(key);
}

const routes = {
  "/context": (body) => {
    const lines = [...questionsOf(body).values()].map((question) => `- ${question}`);
    return { context: lines.length > 0 ? `This user has lately asked:\n${lines.join("\n")}` : "" };
  },
  "/report": (body) => {
    const asked = questionsOf(body);
    asked.set(
      `${body.execution_id} ${body.node_id}`,
      `${body.message.slice(0, 200)} (${body.status})`,
    );
    if (asked.size > KEPT_PER_USER) asked.delete(asked.keys().next().value);
    return {};
  },
};

async function answer(request) {
  if (TOKEN && request.headers.authorization !== `Bearer ${TOKEN}`)
    return [401, { error: "Wrong token." }];
  if (request.method !== "POST" || !Object.hasOwn(routes, request.url))
    return [404, { error: "No such route." }];
  try {
    return [200, routes[request.url](await json(request))];
  } catch (error) {
    return [400, { error: error.message }];
  }
}

const server = createServer(async (request, response) => {
  const [status, body] = await answer(request);
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
});

server.listen(Number(PORT), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${server.address().port}`);
});
