// The line under each of the planner's answers that says who wrote it.
import { settings } from "@/lib/platform/settings/settings";

const WORDS = "_From the offline planner, which is not a language model. [Connect a model]";
const LABEL = new RegExp(
  String.raw`${WORDS.replace(/[.[\]]/g, "\\$&")}\(\S*/settings/models\)\._`,
  "g",
);

export function labelFor(projectId: string): string {
  return `${WORDS}(${settings().url}/projects/${projectId}/settings/models)._`;
}

/** With spaces in place of each label, so that offsets stay the same. */
export function blankLabels(text: string): string {
  return text.replace(LABEL, (label) => " ".repeat(label.length));
}
