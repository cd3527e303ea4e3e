import type { NodeExecutor } from "@/lib/core/node-context";
import { onlyReads } from "@/lib/core/rehearsal";
import type { HttpConfig } from "./definition";
import { readPages } from "./paginate";
import { buildRequest } from "./request";
import { send } from "./send";

export const executor: NodeExecutor<HttpConfig> = {
  run: (config, context) => {
    const { credential, accept_status, response, paginate } = config;
    const request = buildRequest(config, context.scope);
    context.record.input(request);
    return context.call(
      {
        name: "http",
        // The settings count because they decide who asks, and what becomes of the reply.
        fingerprint: ["http", request, credential, accept_status, response, paginate],
        writes: !onlyReads(context.run.rehearsal, request.method),
        action: `send a ${request.method} request to ${new URL(request.url).host}`,
      },
      paginate
        ? { inParts: () => readPages(config, paginate, request, context) }
        : ({ idempotencyKey }) => send(config, request, context, idempotencyKey),
    );
  },
};
