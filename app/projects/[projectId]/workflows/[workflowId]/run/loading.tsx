import type { ReactNode } from "react";
import { PageLoading } from "@/components/shell/page-loading";

export default function Loading(): ReactNode {
  return <PageLoading className="max-w-3xl sm:py-10" />;
}
