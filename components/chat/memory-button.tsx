import { Brain } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Memories, type OwnMemoryProps } from "@/components/memory/own-memory";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";

const TITLE = "What you remember about me";

export function MemoryButton(props: OwnMemoryProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" className="px-2" onClick={() => setOpen(true)}>
        <Brain />
        <span className="max-sm:sr-only">{TITLE}</span>
      </Button>
      <Dialog open={open} onOpenChange={setOpen} title={TITLE} size="lg">
        <Memories {...props} />
      </Dialog>
    </>
  );
}
