import { PanelLeft } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";

/** On a narrow screen, the list of conversations opens over the one on show. */
export function ListSheet({ children }: { children: (close: () => void) => ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Primitive.Root open={open} onOpenChange={setOpen}>
      <Primitive.Trigger asChild>
        <Button
          variant="ghost"
          aria-label="Conversations"
          className="px-2 md:hidden [&_svg]:size-4"
        >
          <PanelLeft />
        </Button>
      </Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-50 bg-black/40" />
        <Primitive.Content
          aria-describedby={undefined}
          className="fixed inset-y-0 left-0 z-50 flex w-80 max-w-[85vw] flex-col border-r bg-surface shadow-overlay outline-none"
        >
          <div className="flex h-11 shrink-0 items-center justify-between border-b pr-2 pl-4">
            <Primitive.Title className="font-semibold">Conversations</Primitive.Title>
            <Primitive.Close asChild>
              <Button variant="ghost" size="sm">
                Close
              </Button>
            </Primitive.Close>
          </div>
          {children(() => setOpen(false))}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
