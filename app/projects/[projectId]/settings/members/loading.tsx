import type { ReactNode } from "react";
import { PageLoading } from "@/components/shell/page-loading";

export default function Loading(): ReactNode {
  return <PageLoading />;
}
