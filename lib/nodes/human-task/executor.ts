import { MINUTE_MS } from "@/lib/core/deadline";
import type { NodeExecutor } from "@/lib/core/node-context";
import type { TaskAnswer } from "@/lib/core/task-views";
import { partsOf } from "@/lib/core/workflow/template-parts";
import { filesOfRun } from "@/lib/files/stored/run-files";
import { settings } from "@/lib/platform/settings/settings";
import { ADMINS, findAssignee, storeTask } from "@/lib/projects/task-store";
import type { HumanTaskConfig } from "./definition";
import { notify } from "./notify";

export const executor: NodeExecutor<HumanTaskConfig> = {
  async run(config, context) {
    const { run, scope, record } = context;
    const title = scope.text(config.title);
    const description_parts = partsOf(config.description ?? "", scope);
    const description = description_parts.join("");
    const named = scope.text(config.assignee ?? "");
    // An optional file that was left out reads as null.
    const files = config.attachments.flatMap((reference) => scope.read(reference) ?? []);
    const { assignee, attachments } = await context.observe("prepare", async () => ({
      assignee: named.trim() ? await findAssignee(run.projectId, named) : ADMINS,
      attachments: await filesOfRun(run, files),
    }));
    const content = {
      title,
      description,
      description_parts,
      attachments,
      form: config.form ?? null,
      call: null,
    };

    let notified: Promise<void> | undefined;
    const { status, answer } = await context.waitFor({
      key: "task",
      timeoutMs: inMilliseconds(config.timeout_hours),
      announce: async (id) => {
        record.input({ task_id: id, title, description, assignee: assignee.name, attachments });
        await storeTask(id, run.projectId, assignee, content, {
          notifyWorkflow: config.notify_workflow_id,
          everyMs: inMilliseconds(config.remind_every_hours),
        });
        if (!config.notify_workflow_id) return;
        const url = `${settings().url}/projects/${run.projectId}/tasks/${id}`;
        const notice = { title, assignee: assignee.name, url };
        notified = (await notify(config.notify_workflow_id, notice, context)).ended;
      },
    });
    await notified;
    const { values = {}, by = null } = (answer ?? {}) as Partial<TaskAnswer>;
    return { output: { decision: status, values, by }, branch: status };
  },
};

function inMilliseconds(hours: number | null | undefined): number | null {
  return hours ? hours * 60 * MINUTE_MS : null;
}
