import { redirect } from "next/navigation";
import { settingsAddress } from "@/components/addresses";

interface SettingsPageProps {
  params: Promise<{ projectId: string }>;
}

export default async function SettingsPage({ params }: SettingsPageProps): Promise<never> {
  redirect(settingsAddress((await params).projectId, "models"));
}
