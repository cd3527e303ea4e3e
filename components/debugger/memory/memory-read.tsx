import { ArrowUpRight } from "lucide-react";
import type { ReactNode } from "react";
import { memoryPageAddress } from "@/components/memory/addresses";
import { MemoryItem, MemoryItems, Origin } from "@/components/memory/memory-item";
import { WITHHELD_NOTES } from "@/components/memory/withholding";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { ButtonLink } from "@/components/ui/link";
import { type MemoryMode, usesBuiltIn } from "@/lib/ai/agent/memory-mode";
import type { RecallData } from "@/lib/ai/memory/records";
import { Absent, Count, Section } from "../detail/pane";
import type { TracedRun } from "../loaded-run";
import { userLabel } from "../wording";

const MODES: Record<MemoryMode, string> = {
  internal: "The built-in memory alone.",
  external: "The context provider alone. The built-in memory is neither read nor written.",
  both: "The built-in memory and the context provider.",
  none: "Memory is off for this node: nothing is read, and nothing is written.",
};

interface MemoryReadProps {
  run: TracedRun;
  read: RecallData;
  /** Shown above the lists, if there is a memory. */
  children?: ReactNode;
}

export function MemoryRead({ run, read, children }: MemoryReadProps): ReactNode {
  const { mode, address } = read;
  return (
    <>
      <div role="group" aria-label="Mode" className="flex min-h-7 items-center gap-2">
        <span className="font-medium">Mode</span>
        <Badge tone={mode === "none" ? "neutral" : "accent"}>{mode}</Badge>
        <p className="min-w-0 flex-1 text-ink-muted">{MODES[mode]}</p>
        {address?.test && <Badge tone="info">Test memory</Badge>}
        {address && (
          <ButtonLink size="sm" href={memoryPageAddress(run.project_id, address)}>
            <span className="max-w-48 truncate">Memory of {userLabel(run) ?? address.user_id}</span>
            <ArrowUpRight aria-hidden />
          </ButtonLink>
        )}
      </div>
      {!address && usesBuiltIn(mode) && run.user_id !== null && (
        <Callout title="This run has no memory">
          Its workflow is not saved, or it is a test whose user is made up.
        </Callout>
      )}
      {!address && usesBuiltIn(mode) && run.user_id === null && (
        <Callout title="This run has no user, so it has no memory">
          Memory is kept for each user. Start the run signed in, or give a <code>user_id</code> over
          the API.
        </Callout>
      )}
      {address && children}
      {address && <Lists run={run} read={read} />}
    </>
  );
}

function Lists({ run, read: { injected, withheld } }: MemoryReadProps): ReactNode {
  const projectId = run.project_id;
  return (
    <>
      <Section title="Injected" aside={<Count of={injected} />}>
        {injected.length === 0 && (
          <Absent>
            {withheld.length > 0
              ? "Nothing: all that is stored was withheld."
              : "Nothing was remembered about this user yet."}
          </Absent>
        )}
        <MemoryItems label="Injected">
          {injected.map((item) => (
            <MemoryItem
              key={item.id}
              item={item}
              aside={<Origin projectId={projectId} item={item} />}
            />
          ))}
        </MemoryItems>
      </Section>
      {withheld.length > 0 && (
        <Section title="Withheld" aside={<Count of={withheld} />}>
          <MemoryItems label="Withheld">
            {withheld.map((item) => (
              <MemoryItem
                key={item.id}
                item={item}
                mark={<Badge>{item.reason}</Badge>}
                note={WITHHELD_NOTES[item.reason]}
                aside={<Origin projectId={projectId} item={item} />}
              />
            ))}
          </MemoryItems>
        </Section>
      )}
    </>
  );
}
