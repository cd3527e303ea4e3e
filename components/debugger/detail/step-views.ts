// What the detail pane shows for each type of step. A new tab or view is one line here.
import type { ComponentType } from "react";
import { kindOf } from "@/components/node-kinds";
import { AUTHOR_TYPE } from "@/lib/core/author-kind";
import { own } from "@/lib/core/json";
import { AgentInputOutput } from "../agent/agent-input-output";
import {
  attachmentsOf,
  callsOf,
  compressionsOf,
  hasCollections,
  hasModelFailed,
  hasNoCapabilities,
} from "../agent/agent-step";
import { Attachments } from "../agent/attachments";
import { Blackboard } from "../agent/blackboard";
import { Capabilities } from "../agent/capabilities";
import { ChildRuns } from "../agent/child-runs";
import { Compressions } from "../agent/compression";
import { Knowledge, NodeHits } from "../agent/knowledge";
import { Transcript } from "../agent/transcript";
import { EvidenceTab } from "../evidence/evidence-tab";
import { EVIDENCE_TAB, hasAnswered } from "../evidence/use-evidence";
import { ChildRun } from "../flow/child-run";
import { Items } from "../flow/items";
import { MadeFile, StoreUse, Waiting } from "../flow/outcomes";
import { MemoryTab } from "../memory/memory-tab";
import { Decisions, decisionsOf } from "../supervisor/decisions";
import { TeamMemory } from "../supervisor/team-memory";
import { TaskTab } from "../tasks/task-tab";
import type { OpenStep, ValuedStep } from "../trace/trace";
import { CodeConsole } from "./code-console";
import { HttpExchange } from "./http-exchange";
import { HttpPages } from "./http-pages";
import { InputOutput } from "./input-output";
import { SentMail } from "./sent-mail";
import { SqlResult } from "./sql-result";

interface StepTab {
  /** As it stands in the address. */
  id: string;
  label: string;
  view: ComponentType<{ node: OpenStep; onTab: (tab: string) => void }>;
  count?: (step: ValuedStep) => number;
  /** Without this, every step of the type has the tab. */
  applies?: (step: ValuedStep) => boolean;
  /** The step opens on this tab, not on its first. */
  leads?: (step: ValuedStep) => boolean;
}

const INPUT_OUTPUT: StepTab = { id: "io", label: "Input / Output", view: InputOutput };

const AGENT_TABS: StepTab[] = [
  { id: "capabilities", label: "Capabilities", view: Capabilities },
  {
    id: "children",
    label: "Child runs",
    view: ChildRuns,
    leads: ({ status }) => status === "waiting",
    count: (step) => callsOf(step).length,
  },
  {
    id: "knowledge",
    label: "Knowledge",
    view: Knowledge,
    count: ({ spans }) => spans.filter(({ kind }) => kind === "knowledge").length,
    applies: hasCollections,
  },
  { id: EVIDENCE_TAB, label: "Evidence", view: EvidenceTab, applies: hasAnswered },
  {
    id: "attachments",
    label: "Attachments",
    view: Attachments,
    count: (step) => attachmentsOf(step).length,
    applies: (step) => attachmentsOf(step).length > 0,
  },
  {
    id: "memory",
    label: "Memory",
    view: MemoryTab,
    applies: ({ type }) => kindOf(type).traits?.includes("orchestrates") ?? false,
  },
  {
    id: "transcript",
    label: "Transcript",
    view: Transcript,
    leads: (step) => hasModelFailed(step) || hasNoCapabilities(step),
  },
  { id: "blackboard", label: "Blackboard", view: Blackboard },
  {
    id: "compression",
    label: "Compression",
    view: Compressions,
    applies: (step) => compressionsOf(step).length > 0,
  },
  { ...INPUT_OUTPUT, view: AgentInputOutput },
];

const TABS_BY_TYPE: Record<string, StepTab[]> = {
  agent: AGENT_TABS,
  orchestrator: AGENT_TABS,
  [AUTHOR_TYPE]: [{ id: "transcript", label: "Transcript", view: Transcript }, INPUT_OUTPUT],
  supervisor: [
    {
      id: "decisions",
      label: "Decisions",
      view: Decisions,
      count: (step) => decisionsOf(step).length,
    },
    { id: "memory", label: "Memory", view: TeamMemory },
    { id: "transcript", label: "Transcript", view: Transcript, leads: hasModelFailed },
    INPUT_OUTPUT,
  ],
  knowledge_search: [
    { id: "hits", label: "Hits", view: NodeHits, applies: ({ status }) => status === "succeeded" },
    INPUT_OUTPUT,
  ],
  human_task: [{ id: "task", label: "Task", view: TaskTab }, INPUT_OUTPUT],
  wait: [{ ...INPUT_OUTPUT, view: Waiting }],
  store: [{ ...INPUT_OUTPUT, view: StoreUse }],
  make_file: [{ ...INPUT_OUTPUT, view: MadeFile }],
  sub_workflow: [{ ...INPUT_OUTPUT, view: ChildRun }],
  for_each: [{ id: "items", label: "Items", view: Items }, INPUT_OUTPUT],
  http: [
    { ...INPUT_OUTPUT, view: HttpExchange },
    {
      id: "pages",
      label: "Pages",
      view: HttpPages,
      count: ({ spans }) => spans.filter(({ kind }) => kind === "page").length,
      applies: ({ spans }) => spans.some(({ kind }) => kind === "page"),
    },
  ],
  sql: [{ id: "query", label: "Query", view: SqlResult }, INPUT_OUTPUT],
  email: [{ id: "mail", label: "Mail", view: SentMail }, INPUT_OUTPUT],
  code: [
    INPUT_OUTPUT,
    { id: "console", label: "Console", view: CodeConsole, leads: ({ error }) => error !== null },
  ],
};

export function tabsOf(step: ValuedStep): StepTab[] {
  // Its node did not run, so the other tabs would report that it found and did nothing.
  if (step.source === "reused" || step.source === "stubbed") return [INPUT_OUTPUT];
  const tabs = own(TABS_BY_TYPE, step.type) ?? [INPUT_OUTPUT];
  return tabs.filter(({ applies }) => applies?.(step) ?? true);
}
