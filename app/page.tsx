import { redirect } from "next/navigation";
import { homeAddress } from "@/components/shell/own-project";
import { listOwnProjects } from "./session";

export default async function HomePage(): Promise<never> {
  const [only, another] = await listOwnProjects();
  redirect(only && !another ? homeAddress(only) : "/projects");
}
