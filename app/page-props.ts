import type { ReactNode } from "react";

/** What Next gives a page of a project. `Name` is each further parameter of its path. */
export interface ProjectPageProps<Name extends string = never> {
  params: Promise<Record<"projectId" | Name, string>>;
}

export interface ProjectLayoutProps extends ProjectPageProps {
  children: ReactNode;
}
