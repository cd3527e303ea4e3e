import { z } from "zod";
import { callBack } from "@/lib/features/triggers/call-back";
import { route, type Route } from "../route";

const body = z.unknown().describe("Becomes the `body` of the Wait's output.");

export const callbackRoutes: Route[] = [
  route("POST /api/callbacks/{token}", {
    id: "callBack",
    summary: "End a Wait that expects a callback",
    description: "The token is the only key. After a timeout or the run's end, this is a 409.",
    access: "public",
    atRoot: true,
    body,
    otherBodies: { "application/x-www-form-urlencoded": body, "text/plain": body },
    status: 202,
    reply: z.object({ repeat: z.boolean().describe("An earlier call came first, and stands.") }),
    handle: ({ token, request }) => callBack(token, request),
  }),
];
