import { StepError } from "@/lib/core/errors";
import type { NodeContext, NodeExecutor } from "@/lib/core/node-context";
import { mayWriteOutside, nodeNotStubbed, notRecorded } from "@/lib/core/rehearsal";
import { withServerCredential } from "@/lib/platform/egress/server-credential";
import type { SqlConfig } from "./definition";
import { READ_ONLY } from "./driver";
import { DATABASE_TYPES } from "./kind";
import { runQuery } from "./run-query";
import { readQuery, shownQuery } from "./statement";
import { looksLikeRead } from "./tokens";

const ACTION = "change a database";

export const executor: NodeExecutor<SqlConfig> = {
  run: (config, context) => {
    const { run, signal } = context;
    const query = readQuery(config.query, context.scope);
    context.record.input(shownQuery(query));
    const call = {
      name: "sql",
      fingerprint: ["sql", config.credential, query.text, query.values, config.max_rows],
      writes: !looksLikeRead(config.query),
      action: ACTION,
    };
    return context.call(call, () =>
      withServerCredential(run.projectId, config.credential, DATABASE_TYPES, async (access) => {
        const readOnly = access.credential.read_only || !mayWriteOutside(run.rehearsal);
        try {
          return await runQuery(access, { ...config, query, readOnly, signal });
        } catch (error) {
          const isRefusal = readOnly && error instanceof StepError && error.code === READ_ONLY;
          throw isRefusal ? explained(error, access.credential, context) : error;
        }
      }),
    );
  },
};

function explained(
  refusal: StepError,
  { name, read_only }: { name: string; read_only: boolean },
  context: NodeContext,
): StepError {
  if (read_only) {
    const message = `The credential "${name}" is read-only, which an admin can change under Settings, Credentials. ${refusal.message}`;
    return new StepError(READ_ONLY, message);
  }
  return context.run.rehearsal?.kind === "test"
    ? nodeNotStubbed(context, ACTION)
    : notRecorded(`"${context.nodeId}" would ${ACTION}`);
}
