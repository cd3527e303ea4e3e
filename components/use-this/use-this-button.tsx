"use client";

import { CodeXml } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { type PublishedAddress, SnippetTabs } from "./snippet-tabs";

export function UseThisButton({
  variant,
  ...address
}: PublishedAddress & { variant?: "ghost" }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant={variant} onClick={() => setOpen(true)}>
        <CodeXml />
        Use this
      </Button>
      <Dialog
        open={open}
        onOpenChange={setOpen}
        size="lg"
        title="Use this workflow"
        description={`Call it from your own code. Each call runs the published version, now v${address.version}.`}
      >
        <SnippetTabs {...address} />
      </Dialog>
    </>
  );
}
