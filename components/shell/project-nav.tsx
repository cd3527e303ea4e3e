import { Check, Ellipsis } from "lucide-react";
import { useSelectedLayoutSegment } from "next/navigation";
import type { ReactNode } from "react";
import { OpenCount } from "@/components/tasks/open-count";
import { cn } from "@/components/ui/cn";
import { DropdownMenu, MenuItem } from "@/components/ui/dropdown-menu";
import { Link } from "@/components/ui/link";
import type { OwnProject } from "./own-project";
import { sectionsFor } from "./sections";

/** How many tabs fit at each width. Styles choose among them, so the first paint is already right. */
const WIDTHS = [
  { room: 6, hidden: "max-sm:hidden", marked: "max-sm:bg-muted max-sm:text-ink" },
  { room: 10, hidden: "sm:max-xl:hidden", marked: "sm:max-xl:bg-muted sm:max-xl:text-ink" },
  { room: 13, hidden: "xl:hidden", marked: "xl:bg-muted xl:text-ink" },
];

/** More tabs than this fit beside the project's name only without their icons. */
const MOST_WITH_ICONS = 8;

const TAB = cn(
  "relative flex items-center rounded-md font-medium text-ink-muted hover:text-ink aria-[current]:bg-muted aria-[current]:text-ink",
  "max-lg:h-11 max-lg:min-w-11 max-lg:flex-auto max-lg:flex-col max-lg:justify-center max-lg:gap-0.5 max-lg:text-2xs",
  "lg:h-7 lg:gap-1.5 lg:px-2",
);

export function ProjectNav({ project }: { project: OwnProject }): ReactNode {
  const selected = useSelectedLayoutSegment();
  const sections = sectionsFor(project.role);
  const current = sections.some(({ segment }) => segment === selected) ? selected : "workflows";
  const crowded = WIDTHS.filter(({ room }) => sections.length > room);
  const tabs = sections.map((section, index) => ({
    ...section,
    href: `/projects/${project.id}${section.path}`,
    isCurrent: section.segment === current,
    // More takes the last place.
    underMore: crowded.filter(({ room }) => index >= room - 1),
  }));
  const iconStyle = cn("size-4 lg:size-3.5", tabs.length > MOST_WITH_ICONS && "lg:max-2xl:hidden");
  const marked = tabs.find(({ isCurrent }) => isCurrent)?.underMore.map((width) => width.marked);
  const more = (
    <button type="button" className={cn(TAB, shownOnlyAt(crowded), marked?.join(" "))}>
      <Ellipsis aria-hidden className={iconStyle} />
      More
    </button>
  );
  return (
    <nav
      aria-label="Project"
      className="flex shrink-0 max-lg:order-last max-lg:basis-full max-lg:pb-1 lg:gap-0.5"
    >
      {tabs.map(({ segment, href, label, icon: Icon, isCurrent, underMore }) => (
        <Link
          key={segment}
          href={href}
          aria-current={isCurrent ? "page" : undefined}
          className={cn(TAB, ...underMore.map(({ hidden }) => hidden))}
        >
          <Icon aria-hidden className={iconStyle} />
          <span>{label}</span>
          {segment === "tasks" && <OpenCount projectId={project.id} />}
        </Link>
      ))}
      <DropdownMenu trigger={more}>
        {tabs.map(({ segment, href, label, icon: Icon, isCurrent, underMore }) => (
          <MenuItem key={segment} asChild className={cn("max-lg:h-11", shownOnlyAt(underMore))}>
            <Link href={href}>
              <Icon aria-hidden />
              <span className="flex-1">{label}</span>
              {isCurrent && <Check role="img" aria-label="Current" />}
            </Link>
          </MenuItem>
        ))}
      </DropdownMenu>
    </nav>
  );
}

function shownOnlyAt(widths: typeof WIDTHS): string {
  return cn(...WIDTHS.filter((width) => !widths.includes(width)).map(({ hidden }) => hidden));
}
