import { instanceActor } from "@/lib/platform/access/actor";
import { resumeInstance } from "@/lib/projects/hold";
import { openPlatform } from "@/lib/server/runtime/platform";
import { readExistingSettings } from "./existing-instance";

/** Goes straight to the database, so it does not matter whether a server is up. */
export async function resume(): Promise<void> {
  const platform = await openPlatform(readExistingSettings());
  try {
    const wasHeld = await resumeInstance(instanceActor("the command line"));
    console.log(wasHeld ? "Triggers and unfinished runs are resumed." : "Nothing was held.");
  } finally {
    await platform.close();
  }
}
