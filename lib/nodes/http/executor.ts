import type { NodeExecutor } from "@/lib/core/node-context";
import { onlyReads } from "@/lib/core/rehearsal";
import { httpFingerprint } from "@/lib/features/replay/fingerprint";
import { rehearseNode } from "@/lib/features/replay/rehearse";
import type { HttpConfig } from "./definition";
import { readPages } from "./paginate";
import { buildRequest } from "./request";
import { send } from "./send";

export const httpExecutor: NodeExecutor<HttpConfig> = {
  run: async (config, context) => {
    const request = buildRequest(config, context.scope);
    context.record.input(request);
    const { rehearsal } = context.run;
    const rehearsed =
      rehearsal &&
      (await rehearseNode(context, {
        fingerprint: httpFingerprint(request, config),
        deed: `send a ${request.method} request to ${new URL(request.url).host}`,
        isRead: onlyReads(rehearsal, request.method),
      }));
    if (rehearsed) return rehearsed;
    const output = config.paginate
      ? await readPages(config, config.paginate, request, context)
      : await context.checkpoint("http", ({ idempotencyKey }) =>
          send(config, request, context, idempotencyKey),
        );
    return { output };
  },
};
