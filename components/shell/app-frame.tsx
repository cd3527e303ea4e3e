import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import type { UserActor } from "@/lib/platform/access/actor";
import { AccountMenu } from "./account-menu";
import type { Membership } from "./leave-project";
import { Logo } from "./logo";
import { PageContent } from "./page-content";
import { ThemeMenu } from "./theme-menu";

interface AppFrameProps {
  user: UserActor;
  usesPassword: boolean;
  membership?: Membership;
  /** What the top bar shows after the logo. */
  bar: ReactNode;
  /** Stands under the bar. */
  notice: ReactNode;
  /** Scrolls under the bar. A page that fills the window itself takes `h-full`. */
  children: ReactNode;
}

export function AppFrame(props: AppFrameProps): ReactNode {
  const { user, usesPassword, membership, bar, notice, children } = props;
  return (
    <div className="flex h-[var(--frame-height,100dvh)] flex-col">
      <header className="flex shrink-0 items-center gap-x-1 border-b bg-surface px-2 max-lg:flex-wrap sm:px-3 lg:h-11">
        <a
          href="#content"
          className="fixed top-1.5 left-2 floating px-3 py-1.5 font-medium not-focus:sr-only not-focus:shadow-none"
        >
          Skip to content
        </a>
        <Link href="/projects" aria-label="All projects" className="shrink-0 rounded-md p-1">
          <Logo />
        </Link>
        {bar}
        <div className="ml-auto flex shrink-0 items-center gap-0.5 max-lg:h-11">
          <ThemeMenu />
          <AccountMenu user={user} usesPassword={usesPassword} membership={membership} />
        </div>
      </header>
      {notice}
      <PageContent>{children}</PageContent>
    </div>
  );
}
