import { redirect } from "next/navigation";
import { requireActor } from "@/app/session";
import { findFrontDoor } from "@/lib/projects/example";

/** Where a new admin lands. */
export default async function WelcomePage(): Promise<never> {
  const door = await findFrontDoor(await requireActor());
  redirect(door ? `/projects/${door.project_id}/workflows/${door.workflow_id}/run` : "/projects");
}
