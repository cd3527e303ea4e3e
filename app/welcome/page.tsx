import { redirect } from "next/navigation";
import { requireActor } from "@/app/session";
import { runPageAddress } from "@/components/addresses";
import { findFrontDoor } from "@/lib/projects/example";

/** Where a new admin lands. */
export default async function WelcomePage(): Promise<never> {
  const door = await findFrontDoor(await requireActor());
  redirect(door ? runPageAddress(door.project_id, door.workflow_id) : "/projects");
}
