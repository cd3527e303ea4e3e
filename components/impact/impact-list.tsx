import type { LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { type Tone, TONE_TEXT } from "@/components/ui/tone";

const SHOWN_AT_FIRST = 4;
const SHOWN_A_CLICK = 50;

interface ImpactListProps<Item> {
  title: string;
  icon: LucideIcon;
  tone: Tone;
  items: Item[];
  children: (item: Item) => ReactNode;
}

export function ImpactList<Item>(props: ImpactListProps<Item>): ReactNode {
  const { title, icon: Icon, tone, items, children } = props;
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  if (items.length === 0) return null;
  const hidden = items.length - shown;
  return (
    <div className="flex gap-2.5 px-3 py-2.5">
      <Icon aria-hidden className={cn("mt-0.5 size-4 shrink-0", TONE_TEXT[tone])} />
      <div className="min-w-0 flex-1 space-y-1.5">
        <h3 className="font-medium">{title}</h3>
        <ul aria-label={title} className="space-y-1.5 wrap-anywhere text-ink-muted">
          {items.slice(0, shown).map((item, index) => (
            <li key={index}>{children(item)}</li>
          ))}
        </ul>
        {items.length > SHOWN_AT_FIRST && (
          <Button
            size="sm"
            onClick={() => setShown(hidden > 0 ? shown + SHOWN_A_CLICK : SHOWN_AT_FIRST)}
          >
            {hidden > SHOWN_A_CLICK && `Show ${SHOWN_A_CLICK} more of ${hidden}`}
            {hidden > 0 && hidden <= SHOWN_A_CLICK && `Show ${hidden} more`}
            {hidden <= 0 && "Show fewer"}
          </Button>
        )}
      </div>
    </div>
  );
}
