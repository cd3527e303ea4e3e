import { TERMS_VERSION } from "@/lib/ai/search/terms";
import { messageOf } from "@/lib/core/errors";
import { setScanReader } from "@/lib/files/reading/with-scans";
import { prisma } from "@/lib/platform/db/client";
import { isPassingFault } from "@/lib/platform/db/outage";
import { repeat } from "@/lib/platform/repeat";
import { log } from "@/lib/platform/settings/log";
import { settings } from "@/lib/platform/settings/settings";
import { indexingWanted } from "../store/change";
import { QUEUED } from "../store/put-document";
import { embedNextBatches } from "./index-vectors";
import { indexNextDocument } from "./index-words";
import { readScans } from "./read-scans";

/** Repeats a step until it finds nothing to do. */
class Lane {
  running: Promise<void> | null = null;
  private isWanted = false;

  constructor(
    private readonly step: (signal: AbortSignal) => Promise<boolean>,
    private readonly signal: AbortSignal,
    private readonly next?: Lane,
  ) {}

  wake(): void {
    this.isWanted = true;
    this.running ??= this.run().finally(() => (this.running = null));
  }

  private async run(): Promise<void> {
    try {
      while (this.isWanted && !this.signal.aborted) {
        this.isWanted = false;
        if (!(await this.step(this.signal))) continue;
        this.isWanted = true;
        this.next?.wake();
      }
    } catch (error) {
      // The work is in the database, where a sweep finds it again.
      if (!isPassingFault(error)) log().warn(`Could not index documents: ${messageOf(error)}`);
    }
  }
}

/** Without `sweeps`, as in a short-lived command, it starts only when this process adds a document. */
export function startIndexer({ sweeps }: { sweeps: boolean }): () => Promise<void> {
  setScanReader(readScans);
  const stopping = new AbortController();
  const vectors = new Lane(embedNextBatches, stopping.signal);
  // Two, so that a long scan at the model does not hold up every other document.
  const words = [1, 2].map(() => new Lane(indexNextDocument, stopping.signal, vectors));
  const lanes = [...words, vectors];
  let isUpgraded = false;
  let stopSweeps: (() => void) | undefined;

  async function sweep(): Promise<void> {
    if (!isUpgraded) {
      const where = { status: "ready", termsVersion: { lt: TERMS_VERSION } };
      await prisma().knowledgeDocument.updateMany({ where, data: QUEUED });
      isUpgraded = true;
    }
    for (const lane of lanes) lane.wake();
  }

  function wake(): void {
    stopSweeps ??= repeat("index documents", settings().intervals.sweep, sweep);
    for (const lane of lanes) lane.wake();
  }

  indexingWanted.on("work", wake);
  if (sweeps) wake();
  return async () => {
    indexingWanted.off("work", wake);
    stopSweeps?.();
    stopping.abort();
    // A database that is away must not keep the process from stopping.
    const patience = new Promise((resolve) => setTimeout(resolve, 2000).unref());
    await Promise.race([Promise.all(lanes.map(({ running }) => running)), patience]);
  };
}
