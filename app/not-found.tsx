import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PageNotFound } from "@/components/shell/page-not-found";

export const metadata: Metadata = { title: "Not found" };

export default function NotFound(): ReactNode {
  return (
    <main className="h-dvh">
      <PageNotFound href="/projects" label="Go to your projects" />
    </main>
  );
}
