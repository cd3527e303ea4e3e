import { feedbackSchema } from "@/lib/core/execution-views";
import {
  deleteFeedback,
  feedbackRequestSchema,
  setFeedback,
} from "@/lib/features/feedback/feedback";
import {
  changeGap,
  gapChangeSchema,
  gapFilterSchema,
  getGap,
  listGaps,
} from "@/lib/features/gaps/gaps";
import { gapSchema } from "@/lib/features/gaps/views";
import { listRoute, route, type Route } from "../route";

export const gapRoutes: Route[] = [
  route("POST /executions/{id}/feedback", {
    id: "setFeedback",
    summary: "Rate a run's answer",
    description: "It takes the place of the run's earlier feedback. The run must have ended.",
    access: "member",
    body: feedbackRequestSchema,
    reply: feedbackSchema,
    handle: ({ actor, id, body }) => setFeedback(actor, id, body),
  }),
  route("DELETE /executions/{id}/feedback", {
    id: "deleteFeedback",
    summary: "Take back a run's rating and comment",
    access: "member",
    handle: ({ actor, id }) => deleteFeedback(actor, id),
  }),
  listRoute("GET /projects/{id}/gaps", {
    id: "listGaps",
    summary: "List what a project's Super Agents lacked, most asked first",
    description: "The 1,000 most asked, each with its 5 latest questions.",
    access: "builder",
    query: gapFilterSchema,
    item: gapSchema,
    order: ({ count, last_asked_at, id }) => [-count, -Date.parse(last_asked_at), id],
    handle: ({ actor, id, query }) => listGaps(actor, id, query),
  }),
  route("GET /projects/{id}/gaps/{gap}", {
    id: "getGap",
    summary: "Read a gap with its 200 latest questions",
    access: "builder",
    reply: gapSchema,
    handle: ({ actor, id, gap }) => getGap(actor, id, gap),
  }),
  route("PATCH /projects/{id}/gaps/{gap}", {
    id: "changeGap",
    summary: "Dismiss a gap, or restore it",
    access: "builder",
    body: gapChangeSchema,
    reply: gapSchema,
    handle: ({ actor, id, gap, body }) => changeGap(actor, id, gap, body),
  }),
];
