import type { ExecutionDetail, SpanView, StepView } from "@/lib/core/execution-views";
import type { Page } from "@/lib/core/page";
import { isFinal } from "@/lib/core/run";
import type { TaskView } from "@/lib/core/task-views";
import type { Client } from "../client";
import { printable } from "../printable";

/** Prints each step and call once, as it settles, with child runs indented below their calls. */
export class Progress {
  private readonly printed = new Set<string>();

  constructor(private readonly client: Client) {}

  async show(execution: ExecutionDetail, depth = 0): Promise<void> {
    for (const step of execution.steps) {
      // Below the root, only steps that call something are worth a line.
      if (step.status === "skipped" || (depth > 0 && step.spans.length === 0)) continue;
      const calls = step.spans.filter((span) => span.kind === "call");
      if (step.spans.length > 0) this.print(`${step.id} begun`, depth, `▸ ${step.node_id}`);
      for (const call of calls) await this.showCall(call, depth + 1);
      if (isFinal(step.status)) this.print(step.id, depth, outcome(step.node_id, step));
    }
    if (depth === 0 && execution.status === "waiting") await this.showTasks(execution);
  }

  private async showTasks({ id, project_id }: ExecutionDetail): Promise<void> {
    const inbox = `/projects/${project_id}/tasks`;
    const { data } = await this.client.call<Page<TaskView>>("GET", `${inbox}?root_id=${id}`);
    for (const task of data)
      this.print(task.id, 0, `… waiting for ${task.assignee}: ${task.title} (${inbox}/${task.id})`);
  }

  private async showCall(call: SpanView, depth: number): Promise<void> {
    if (call.finished_at === null || this.printed.has(call.id)) return;
    this.print(call.id, depth, outcome(call.name, call));
    if (!call.child_id || call.status === "cancelled") return;
    await this.show(await this.client.call("GET", `/executions/${call.child_id}`), depth + 1);
  }

  private print(key: string, depth: number, line: string): void {
    if (this.printed.has(key)) return;
    this.printed.add(key);
    console.error("  ".repeat(depth) + printable(line));
  }
}

function outcome(name: string, { status, started_at, finished_at }: StepView | SpanView): string {
  const milliseconds = Date.parse(finished_at ?? started_at) - Date.parse(started_at);
  const time = milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
  return `${status === "succeeded" ? "✓" : "✗"} ${name} (${status === "succeeded" ? time : `${status}, ${time}`})`;
}
