import type { RecallSpanData } from "@/lib/ai/agent/records";
import type { Tools } from "@/lib/ai/agent/repeat-guard";
import { RequestError, StepError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { ToolCall, ToolMessage } from "@/lib/core/model";
import type { EffectContext } from "@/lib/core/node-context";
import type { UserActor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { openStored, type Desk, type OpenDraft } from "./desk";
import { findTool, replyOf, specOf, TOOLS } from "./tools";

const OFFERED = TOOLS.filter(({ changes }) => changes !== "project");
const MOST_CALLS_A_TURN = 20;

/** The author's copy of a draft, with its tools. Each edit is in a checkpoint, and nowhere else. */
export class WorkingCopy implements Tools {
  readonly tools = OFFERED.map(specOf);

  constructor(
    private readonly context: EffectContext,
    private readonly workflowId: string,
    public draft: JsonObject,
  ) {}

  async call(calls: ToolCall[], turn: number): Promise<ToolMessage[]> {
    const replies: ToolMessage[] = [];
    for (const [index, call] of calls.entries()) {
      const tooMany =
        index >= MOST_CALLS_A_TURN && `Make at most ${MOST_CALLS_A_TURN} calls in a turn.`;
      const refusal = call.unusable ?? tooMany;
      const data: RecallSpanData = {
        call_id: call.id,
        turn,
        arguments: call.arguments,
        result: "",
      };
      const span = { key: `tool:${turn}:${index}`, kind: "tool", name: call.name };
      this.context.record.span({ ...span, status: "running", data });
      const reply = refusal ? { content: refusal, failed: true } : await this.run(call);
      const status = reply.failed ? "refused" : "succeeded";
      this.context.record.span({ ...span, status, data: { ...data, result: reply.content } });
      replies.push({ role: "tool", tool_call_id: call.id, ...reply });
    }
    return replies;
  }

  isRepeatable(): boolean {
    return false;
  }

  /** The transcript shows a repeat, and there is no child run to account for. */
  recordRepeat(): void {}

  /** Reads something of the copy as it is now, in a checkpoint. */
  read<Result>(name: string, read: (open: OpenDraft) => Promise<Result>): Promise<Result> {
    return this.context.observe(name, async () => read(await (await this.desk()).open()));
  }

  private async run(call: ToolCall): Promise<{ content: string; failed: boolean }> {
    const { edited, ...reply } = await this.context.checkpoint("tool", async () => {
      let edited: JsonObject | undefined;
      const desk = await this.desk((draft) => (edited = draft));
      const reply = await replyOf(() => findTool(OFFERED, call.name).run(call.arguments, desk));
      return { ...reply, edited };
    });
    this.draft = edited ?? this.draft;
    return reply;
  }

  /** The builder's right is checked each time, so the run ends when they lose it. */
  private async desk(keep?: (draft: JsonObject) => void): Promise<Desk> {
    const { run, signal } = this.context;
    const actor = await this.builder();
    const { id, projectId, slug } = await findWorkflow(actor, this.workflowId, "builder").catch(
      (error: unknown) => {
        throw error instanceof RequestError ? noLongerAllowed() : error;
      },
    );
    const own: OpenDraft = {
      id,
      projectId,
      slug,
      draft: this.draft,
      save: async (it) => keep?.(it),
    };
    const open = async (key?: string): Promise<OpenDraft> =>
      !key || [id, slug].includes(key) ? own : openStored(actor, projectId, key);
    return { actor, projectId, executionId: run.id, signal, open };
  }

  private async builder(): Promise<UserActor> {
    const { user, rehearsal } = this.context.run;
    const select = { id: true, name: true, email: true, instanceAdmin: true } as const;
    const found =
      user?.kind === "member" &&
      !rehearsal &&
      (await prisma().user.findUnique({ where: { id: user.id }, select }));
    if (!found) throw noLongerAllowed();
    return { ...found, kind: "user" };
  }
}

function noLongerAllowed(): StepError {
  const message = "The workflow was deleted, or the person who asked may no longer edit it.";
  return new StepError("access_denied", message);
}
