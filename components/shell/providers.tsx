"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { Tooltip } from "radix-ui";
import { type ReactNode, useEffect, useState } from "react";
import { isRefusal } from "@/components/api";
import type { Theme } from "@/components/ui/theme";
import { ThemeProvider } from "@/components/ui/theme-provider";
import { Toaster } from "@/components/ui/toast";
import { announceTimeZone } from "./time-zone";

function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // The server is often on this machine, so the browser being offline says nothing about it.
      queries: {
        networkMode: "always",
        retry: (failures, error) => failures < 2 && !isRefusal(error),
      },
      mutations: { networkMode: "always" },
    },
  });
}

export function Providers({ theme, children }: { theme: Theme; children: ReactNode }): ReactNode {
  const [queryClient] = useState(createQueryClient);
  useEffect(announceTimeZone, []);
  return (
    <QueryClientProvider client={queryClient}>
      <ThemeProvider initial={theme}>
        <Tooltip.Provider delayDuration={400}>{children}</Tooltip.Provider>
        <Toaster />
      </ThemeProvider>
    </QueryClientProvider>
  );
}
