import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

/** The centred column of a page that does not need the whole width. */
export function Page({ className, ...props }: ComponentProps<"div">): ReactNode {
  return <div className={cn("mx-auto w-full max-w-5xl px-4 py-8 sm:px-6", className)} {...props} />;
}

interface PageHeaderProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, description, actions }: PageHeaderProps): ReactNode {
  return (
    <div className="mb-5 flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-64">
        <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {description && <p className="mt-1 text-ink-muted">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}
