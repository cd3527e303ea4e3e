import { Bug, MessagesSquare, Plug, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";

const STEPS = [
  {
    icon: MessagesSquare,
    path: "/chat",
    title: "Have a conversation",
    text: "Ask a follow-up, or drop in a spreadsheet and see the SQL behind the answer.",
  },
  {
    icon: Bug,
    path: "/runs",
    title: "See what it did",
    text: "Every question leaves a record: what was offered, what was called, and what came back.",
  },
  {
    icon: Workflow,
    path: "",
    title: "Teach it something",
    text: "Draw and publish your own. This agent can call it at once, with no change.",
  },
  {
    icon: Plug,
    path: "/settings/models",
    title: "Bring your own model",
    text: "Any OpenAI-compatible server will do, hosted or on this machine.",
  },
];

/** Leads a newcomer on from the example project's front door. */
export function NextSteps({ projectId }: { projectId: string }): ReactNode {
  return (
    <section aria-labelledby="next-steps" className="mt-2 border-t pt-6">
      <h2 id="next-steps" className="mb-3 text-xs font-medium text-ink-faint">
        This is an example project. Where to go from here
      </h2>
      <ul className="-mx-3 grid gap-1 sm:grid-cols-2">
        {STEPS.map(({ icon: Icon, path, title, text }) => (
          <li key={title} className="relative rounded-lg px-3 py-2 hover:bg-muted">
            <Link
              href={`/projects/${projectId}${path}`}
              className="flex items-center gap-2 rounded-xs font-medium after:absolute after:inset-0"
            >
              <Icon aria-hidden className="size-3.5 text-ink-faint" />
              {title}
            </Link>
            <p className="mt-1 text-xs/4.5 text-ink-muted">{text}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}
