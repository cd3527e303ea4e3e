import type { NodeExecutor } from "@/lib/contract/node-context";
import type { HttpConfig } from "./definition";
import { readPages } from "./paginate";
import { buildRequest } from "./request";
import { send } from "./send";

export const httpExecutor: NodeExecutor<HttpConfig> = {
  run: async (config, context) => {
    const request = buildRequest(config, context.scope);
    context.record.input(request);
    const output = config.paginate
      ? await readPages(config, config.paginate, request, context)
      : await context.checkpoint("http", ({ idempotencyKey }) =>
          send(config, request, context, idempotencyKey),
        );
    return { output };
  },
};
