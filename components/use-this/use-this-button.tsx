"use client";

import { CodeXml } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { type PublishedAddress, SnippetTabs } from "./snippet-tabs";

export function UseThisButton({
  variant,
  ...address
}: PublishedAddress & { variant?: "ghost" }): ReactNode {
  return (
    <Dialog
      trigger={
        <Button variant={variant}>
          <CodeXml />
          Use this
        </Button>
      }

      size="lg"
      title="Use this workflow"
      description={`Call it from your own code. Each call runs the published version, now v${address.version}.`}
    >
      <SnippetTabs {...address} />
    </Dialog>
  );
}
