import { objectOf } from "@/lib/core/json";
import type { NodeKind } from "@/lib/core/node-definition";
import { OBJECT, objectWith, TEXT, TEXT_OR_NULL } from "@/lib/core/shape";
import { renameProperty } from "@/lib/core/workflow/input-schema";
import { firstLine } from "../card-text";

const DECISIONS = ["approved", "rejected", "timed_out"];
const NOTICE = objectWith({ title: TEXT, assignee: TEXT, url: TEXT });

export const kind: NodeKind = {
  label: "Human Task",
  summary: "Waits for a person to approve, reject or fill in a form.",
  look: { icon: "user-check", tint: "warning" },
  palette: { group: "Flow", place: 5 },
  idBase: "task",
  initialConfig: { title: "Approve this request" },
  summarize: ({ title }) => firstLine(title) || "No title yet",
  pure: false,
  traits: ["waits_for_person"],
  templates: ["title", "description", "assignee"],
  references: ["attachments.*"],
  links: [{ path: "notify_workflow_id", kind: "workflow", runs: true, sends: () => NOTICE }],
  output: ({ form }) =>
    objectWith({
      decision: { ...TEXT, enum: DECISIONS },
      // A task that was rejected or that timed out may have none of them.
      values: { ...objectOf(form), ...OBJECT, required: [] },
      by: TEXT_OR_NULL,
    }),
  renameOutput: (config, [, ...inValues], to) => ({
    ...config,
    form: renameProperty(objectOf(config.form), inValues, to),
  }),
  branches: () => DECISIONS,
  defaultBranch: "approved",
  mustHandleBranches: true,
};
