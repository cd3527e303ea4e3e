"use client";

import { Eye, EyeOff } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { Input } from "@/components/ui/input";

export function PasswordInput(props: ComponentProps<"input">): ReactNode {
  const [visible, setVisible] = useState(false);
  return (
    <div className="relative">
      <Input type={visible ? "text" : "password"} name="password" className="h-9 pr-9" {...props} />
      <IconButton
        label={visible ? "Hide what I type" : "Show what I type"}
        size="sm"
        className="absolute top-1 right-1"
        onClick={() => setVisible(!visible)}
      >
        {visible ? <EyeOff /> : <Eye />}
      </IconButton>
    </div>
  );
}
