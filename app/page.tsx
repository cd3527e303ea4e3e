import { redirect } from "next/navigation";
import { listProjects } from "@/lib/projects/projects";
import { requireActor } from "./session";

export default async function HomePage(): Promise<never> {
  const [only, another] = await listProjects(await requireActor());
  redirect(only && !another ? `/projects/${only.id}` : "/projects");
}
