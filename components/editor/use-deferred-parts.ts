import { useEffect, useState } from "react";
import type * as deferredParts from "./deferred-parts";

type Parts = typeof deferredParts;

/** Null until they have arrived. Suspense would hold them back for 300 ms after its fallback. */
export function useDeferredParts(): Parts | null {
  const [loaded, setLoaded] = useState<{ parts?: Parts; error?: unknown }>({});
  useEffect(() => {
    import("./deferred-parts").then(
      (parts) => setLoaded({ parts }),
      (error: unknown) => setLoaded({ error }),
    );
  }, []);
  if (loaded.error instanceof Error) throw loaded.error;
  return loaded.parts ?? null;
}
