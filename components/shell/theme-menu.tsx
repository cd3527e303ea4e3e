"use client";

import { Monitor, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { DropdownMenu, MenuRadioGroup, MenuRadioItem } from "@/components/ui/dropdown-menu";
import { IconButton } from "@/components/ui/icon-button";
import { parseTheme } from "@/components/ui/theme";
import { useTheme } from "@/components/ui/theme-provider";

const THEMES = {
  system: { label: "System", icon: <Monitor /> },
  light: { label: "Light", icon: <Sun /> },
  dark: { label: "Dark", icon: <Moon /> },
};

export function ThemeMenu(): ReactNode {
  const { theme, setTheme } = useTheme();
  return (
    <DropdownMenu trigger={<IconButton label="Theme">{THEMES[theme].icon}</IconButton>}>
      <MenuRadioGroup value={theme} onValueChange={(value) => setTheme(parseTheme(value))}>
        {Object.entries(THEMES).map(([value, { label, icon }]) => (
          <MenuRadioItem key={value} value={value}>
            {icon}
            {label}
          </MenuRadioItem>
        ))}
      </MenuRadioGroup>
    </DropdownMenu>
  );
}
