import { abridged, asText } from "@/lib/core/json";
import type { TaskView } from "@/lib/core/task-views";
import { originOf, outcomeOf } from "@/lib/core/task-wording";
import { requiredFields } from "@/lib/core/workflow/input-schema";
import { settings } from "@/lib/platform/settings/settings";
import type { Words } from "./poster";

const LONGEST_TITLE = 200;
const LONGEST_DETAILS = 2000;

function bodyOf({ title }: TaskView, [first = "", ...rest]: string[] = []): string[] {
  return ["### ", abridged(title, LONGEST_TITLE), `\n\n${first}`, ...rest];
}

/** Markdown and literal text by turns, from Markdown to Markdown. */
function detailsOf({ call, description, description_parts: parts }: TaskView): string[] {
  if (!call) return parts ?? [description];
  // As JSON, a value cannot pass a line of its own off as another argument.
  const lines = Object.entries(call.arguments).map(([name, value]) => {
    const text = asText(value);
    return `${name}: ${/[\n\r]/.test(text) ? JSON.stringify(value) : text}`;
  });
  return ["", lines.join("\n"), ""];
}

/** Nobody approves what they were not shown: a task that does not fit, or needs values, is approved on its page. */
export function taskWords(task: TaskView): Words {
  const { id, project_id, form, attachments, status, title } = task;
  const details = detailsOf(task);
  const fits = details.join("").length <= LONGEST_DETAILS && title.length <= LONGEST_TITLE;
  const body = bodyOf(task, fits ? details : []);
  const url = `${settings().url}/projects/${project_id}/tasks/${id}`;
  const origin = { text: originOf(task) };
  if (status !== "open") return { body, notes: [origin, { text: outcomeOf(task), url }] };

  const isWhole = fits && !(form && requiredFields(form).length > 0);
  const files = attachments.map((file) => ({ text: `Attached: ${file.name}`, url }));
  const link = isWhole ? "Open in Switchboard" : "To approve it, open it in Switchboard";
  const approve = { label: "Approve", value: `approved ${id}`, style: "primary" } as const;
  const reject = { label: "Reject", value: `rejected ${id}`, style: "danger" } as const;
  return {
    body,
    notes: [origin, ...files.slice(0, 5), { text: link, url }],
    buttons: isWhole ? [approve, reject] : [reject],
  };
}

export function withdrawnWords(task: TaskView): Words {
  return { body: bodyOf(task), notes: [{ text: "This is no longer yours to answer." }] };
}
