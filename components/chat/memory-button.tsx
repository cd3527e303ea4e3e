import { Brain } from "lucide-react";
import type { ReactNode } from "react";
import { Memories, type OwnMemoryProps } from "@/components/memory/own-memory";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";

const TITLE = "What you remember about me";

export function MemoryButton(props: OwnMemoryProps): ReactNode {
  return (
    <Dialog
      trigger={
        <Button variant="ghost" className="px-2">
          <Brain />
          <span className="max-sm:sr-only">{TITLE}</span>
        </Button>
      }
      title={TITLE}
      size="lg"
    >
      <Memories {...props} />
    </Dialog>
  );
}
