import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";
import { ThemeMenu } from "@/components/shell/theme-menu";

interface AccountScreenProps {
  title: string;
  description: ReactNode;
  footnote?: ReactNode;
  children: ReactNode;
}

/** The frame of the pages that come before a session. */
export function AccountScreen({
  title,
  description,
  footnote,
  children,
}: AccountScreenProps): ReactNode {
  return (
    <div className="flex min-h-dvh flex-col bg-radial-[60%_45%_at_50%_0%] from-accent-soft to-canvas">
      <header className="flex h-11 items-center justify-end px-3">
        <ThemeMenu />
      </header>
      <main className="mx-auto flex w-full max-w-100 flex-1 flex-col items-center justify-center px-4 pb-24">
        <Logo size={40} />
        <h1 className="mt-5 text-center text-xl font-semibold tracking-tight wrap-anywhere">
          {title}
        </h1>
        <p className="mt-1.5 text-center text-base text-balance wrap-anywhere text-ink-muted">
          {description}
        </p>
        <div className="mt-7 w-full card rounded-xl p-6">{children}</div>
        {footnote && (
          <p className="mt-5 text-center text-xs text-balance text-ink-faint">{footnote}</p>
        )}
      </main>
    </div>
  );
}
