import { getSpending, setCap, setCapSchema } from "@/lib/projects/spending/caps";
import { spendingSchema } from "@/lib/projects/spending/views";
import { route, type Route } from "../route";

export const spendingRoutes: Route[] = [
  route("GET /projects/{id}/spending", {
    id: "getSpending",
    summary: "Read this month's spending and its caps",
    access: "admin",
    reply: spendingSchema,
    handle: ({ actor, id }) => getSpending(actor, id),
  }),
  route("PUT /projects/{id}/spending/caps", {
    id: "setSpendingCap",
    summary: "Set or remove one monthly spending cap",
    access: "admin",
    body: setCapSchema,
    reply: spendingSchema,
    handle: ({ actor, id, body }) => setCap(actor, id, body),
  }),
];
