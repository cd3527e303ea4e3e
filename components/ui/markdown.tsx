import { ImageOff } from "lucide-react";
import { type ReactNode, useRef, useSyncExternalStore } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import type { Json } from "@/lib/core/json";
import { protectLiterals, withQuotes } from "@/lib/core/markdown-literals";
import { cn } from "./cn";
import { CopyButton } from "./copy-button";
import { Mark, MarksContext, remarkMarks } from "./markdown-marks";

/** Parsing more Markdown than this would stall the page. */
export const LONGEST_MARKDOWN = 100_000;

/** Some Markdown takes quadratic time, so the server leaves all but short texts to the browser. */
const LONGEST_ON_SERVER = 1000;
const neverChanges = (): (() => void) => () => {};

const COMPONENTS: Components = {
  // The page has its own h1.
  h1: "h2",
  cite: Mark,
  a: ({ href, children }) => <OutsideLink href={href}>{children}</OutsideLink>,
  // Loading an image would send its address, and whatever a model put in it, to a stranger.
  img: ({ src, alt }) => (
    <OutsideLink href={typeof src === "string" ? src : undefined}>
      <ImageOff aria-hidden className="mr-1 inline size-3.5" />
      {alt ? `Image: ${alt}` : "Image"}
    </OutsideLink>
  ),
  pre: ({ children }) => <CodeBlock>{children}</CodeBlock>,
  table: ({ children }) => (
    <div role="group" aria-label="Table" tabIndex={0} className="overflow-x-auto wrap-normal">
      <table className="tabular-nums">{children}</table>
    </div>
  ),
  input: ({ checked }) => <input type="checkbox" aria-label="Done" checked={checked} disabled />,
};

interface MarkdownProps {
  /** A list is Markdown and literal text by turns. */
  children: string | string[];
  /** Values whose texts stay literal wherever the Markdown repeats them. */
  quoted?: Json;
  /** What to show in place of each mark such as [1]. */
  marks?: ReadonlyMap<number, ReactNode>;
  className?: string;
}

/** Text from a model or a user. HTML in it stays text, and images become links. */
export function Markdown({ children, quoted = null, marks, className }: MarkdownProps): ReactNode {
  const text = [children].flat().join("");
  const longest = useSyncExternalStore(
    neverChanges,
    () => LONGEST_MARKDOWN,
    () => LONGEST_ON_SERVER,
  );
  if (text.length > longest)
    return <p className={cn("wrap-anywhere whitespace-pre-wrap", className)}>{text}</p>;
  const { source, restore } = protectLiterals(
    Array.isArray(children) ? children : withQuotes(text, quoted),
  );
  return (
    <div className={cn("markdown [&_p]:whitespace-pre-line", className)}>
      <MarksContext value={marks}>
        <ReactMarkdown
          remarkPlugins={[remarkGfm, ...(marks ? [remarkMarks] : []), restore]}
          components={COMPONENTS}
        >
          {source}
        </ReactMarkdown>
      </MarksContext>
    </div>
  );
}

function CodeBlock({ children }: { children: ReactNode }): ReactNode {
  const block = useRef<HTMLPreElement>(null);
  return (
    <div className="relative">
      <pre ref={block} className="pr-10">
        {children}
      </pre>
      <CopyButton
        label="Copy the code"
        text={() => block.current?.textContent.replace(/\n$/, "") ?? ""}
        className="absolute top-2 right-2"
      />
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
