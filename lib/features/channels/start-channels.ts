import { prisma } from "@/lib/platform/db/client";
import { repeat } from "@/lib/platform/repeat";
import { settings } from "@/lib/platform/settings/settings";
import { isHeld } from "@/lib/projects/hold";
import type { Link } from "./link";

/** Keeps this process linked to every channel, and loads their code only if there is one. Returns the way to stop. */
export function startChannels(): () => void {
  // By their secrets, so that new tokens make a new link.
  const links = new Map<string, Link>();
  let isStopped = false;

  async function sweep(): Promise<void> {
    const found = await prisma().channel.findMany();
    // The instance that a held one was copied from may still be answering.
    const rows = found.length > 0 && (await isHeld()) ? [] : found;
    for (const [secrets, link] of links) {
      if (rows.some((row) => row.secrets === secrets)) continue;
      link.stop();
      links.delete(secrets);
    }
    for (const row of rows) {
      const { Link } = await import("./link");
      if (isStopped) return;
      const link = links.get(row.secrets) ?? new Link(row);
      links.set(row.secrets, link);
      link.sweep();
    }
  }

  const stopSweeps = repeat("serve the channels", settings().intervals.sweep, sweep);
  return () => {
    isStopped = true;
    stopSweeps();
    for (const link of links.values()) link.stop();
  };
}
