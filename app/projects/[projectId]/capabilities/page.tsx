import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { CapabilityMapPage } from "@/components/capability-map/capability-map";
import { mapCapabilities } from "@/lib/ai/capabilities/map";

export const metadata: Metadata = { title: "Capability map" };

export default async function CapabilitiesPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const { projectId } = await params;
  const map = await orNotFound(mapCapabilities(await requireActor(), projectId));
  return <CapabilityMapPage projectId={projectId} map={map} />;
}
