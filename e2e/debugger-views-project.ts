import { end, fields, forEach, graph, http, line, set, start, subWorkflow } from "@/test/documents";
import { supervisor, team } from "@/test/teams";
import type { DebuggerProject } from "./debugger-project";

/** Orders runs Batch, which runs Price for each of 30 items. Price fails for item 27 alone. */
export async function publishOrders(project: DebuggerProject, serviceUrl: string) {
  const price = await project.publish(
    line("Price", [
      start(fields({ n: "integer" })),
      http("look-up", `${serviceUrl}/price/{{ input.n }}`),
    ]),
  );
  const list = Array.from({ length: 30 }, (_, index) => index);
  const batch = await project.publish(
    line("Batch", [set("items", { list }), forEach(price, { source: "items.list" })]),
  );
  const nodes = [
    start(),
    { ...http("stock", `${serviceUrl}/stock`), retry: { attempts: 2, backoff_seconds: 0 } },
    set("reserve"),
    http("catalogue", `${serviceUrl}/catalogue.zip`),
    subWorkflow(batch, { input: { message: "Price them." } }),
    end(),
  ];
  const paths = ["start > stock:error > catalogue > sub > end", "stock > reserve > end"];
  return { price, orders: await project.publish(graph("Orders", nodes, paths)) };
}

export function answerOrders({ url }: { url: string }) {
  if (url === "/stock") return { status: 503, body: "The warehouse is closed." };
  if (url === "/price/27") return { status: 404, body: "No such article." };
  if (url !== "/catalogue.zip") return { body: { euros: 5 } };
  return { headers: { "content-type": "application/zip" }, body: new Uint8Array([0, 1, 2, 3]) };
}

/** A Supervisor over one Set worker. */
export function longTeam(decisions: number) {
  const boss = supervisor("boss", ["worker"], { max_iterations: decisions + 1 });
  return team([boss, set("worker", { task: "{{ team.task }}" })]);
}
