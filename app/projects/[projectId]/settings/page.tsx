import { redirect } from "next/navigation";
import type { ProjectPageProps } from "@/app/page-props";
import { settingsAddress } from "@/components/addresses";

export default async function SettingsPage({ params }: ProjectPageProps): Promise<never> {
  redirect(settingsAddress((await params).projectId, "models"));
}
