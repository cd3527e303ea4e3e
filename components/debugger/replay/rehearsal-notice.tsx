import { Columns2, History, ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { compareAddress, runAddress } from "@/components/addresses";
import { Callout } from "@/components/ui/callout";
import { ButtonLink, Link } from "@/components/ui/link";
import type { RehearsalNote } from "@/lib/features/executions/trace-views";
import type { RunNode } from "../trace/trace";

export interface Rehearsed {
  note: RehearsalNote | null;
  /** The run that it replays is still kept, and this user may see it. */
  hasOriginal: boolean;
}

/** Says that the run is a test's or a replay, and of what. */
export function RehearsalNotice(props: Rehearsed & { root: RunNode }): ReactNode {
  const { note, hasOriginal, root } = props;
  const { run } = root;
  if (!note) return null;
  const lead = run.parent_id ? "Part of a" : "A";
  if (note.kind === "test") {
    return (
      <Callout icon={ListChecks} className="py-1.5">
        {lead} run of the {note.isEvaluation ? "evaluation set" : "test"}{" "}
        <strong className="font-medium text-ink">{note.name}</strong>. It writes nothing outside,
        and no memory.
      </Callout>
    );
  }
  const original = hasOriginal ? run.replay_of : null;
  const from = root.children.find(
    (node) => !run.parent_id && node.kind === "step" && node.step.node_id === note.fromNodeId,
  );
  return (
    <Callout
      icon={History}
      tone={note.live ? "warning" : "neutral"}
      className="items-center py-1.5"
      action={
        original && (
          <ButtonLink size="sm" href={compareAddress(run.project_id, run.id, original)}>
            <Columns2 aria-hidden />
            Side by side
          </ButtonLink>
        )
      }
    >
      {lead} replay of{" "}
      {original ? (
        <Link href={runAddress(run.project_id, original)} className="text-ink underline">
          an earlier run
        </Link>
      ) : (
        `an earlier run${run.replay_of ? " that is no longer kept, or not yours to see" : ""}`
      )}
      {from && `, from “${from.label}”`},{" "}
      {note.live ? "with every call made for real." : "with recorded results."}
    </Callout>
  );
}
