import { redirect } from "next/navigation";

interface SettingsPageProps {
  params: Promise<{ projectId: string }>;
}

export default async function SettingsPage({ params }: SettingsPageProps): Promise<never> {
  redirect(`/projects/${(await params).projectId}/settings/models`);
}
