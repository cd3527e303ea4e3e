import { ImageOff } from "lucide-react";
import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { cn } from "./cn";

const PLUGINS = [remarkGfm];

const COMPONENTS: Components = {
  // The page has its own h1.
  h1: "h2",
  a: ({ href, children }) => <OutsideLink href={href}>{children}</OutsideLink>,
  // Loading an image would send its address, and whatever a model put in it, to a stranger.
  img: ({ src, alt }) => (
    <OutsideLink href={typeof src === "string" ? src : undefined}>
      <ImageOff aria-hidden className="mr-1 inline size-3.5" />
      {alt ? `Image: ${alt}` : "Image"}
    </OutsideLink>
  ),
  input: ({ checked }) => <input type="checkbox" aria-label="Done" checked={checked} disabled />,
};

/** Text from a model or a user. HTML in it stays text, and images become links. */
export function Markdown({
  children,
  className,
}: {
  children: string;
  className?: string;
}): ReactNode {
  return (
    <div className={cn("markdown [&_p]:whitespace-pre-line", className)}>
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
        {children}
      </ReactMarkdown>
    </div>
  );
}

function OutsideLink({ href, children }: { href?: string; children: ReactNode }): ReactNode {
  if (!href) return children;
  return (
    <a href={href} target="_blank" rel="noreferrer noopener" className="link">
      {children}
    </a>
  );
}
