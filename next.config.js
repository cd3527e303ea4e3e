// Next reads this file before it reports anything, whichever of its commands is run.
process.env.NEXT_TELEMETRY_DISABLED = "1";

/** @type {import("next").NextConfig} */
const config = {
  poweredByHeader: false,
  agentRules: false,
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1"],
  // In development Next would print the arguments of server actions, which can hold keys.
  logging: { serverFunctions: false },
  // Every browser gets the title in the page's head, and not streamed after the content.
  htmlLimitedBots: /.*/,
  images: { unoptimized: true },
  // A lock file in a folder above must not move the root.
  turbopack: { root: import.meta.dirname },
  // `npm test` checks the types. A first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    agentUpgrade: false,
    mcpServer: false,
    // A build's source maps are neither shipped nor read.
    turbopackSourceMaps: process.env.NODE_ENV !== "production",
    turbopackInputSourceMaps: process.env.NODE_ENV !== "production",
    turbopackFileSystemCacheForBuild: !process.env.CI,
    // A page takes up memory only once somebody has opened it.
    preloadEntriesOnStart: false,
    // Above the payload limit, so that the product's own message is the one that refuses.
    serverActions: { bodySizeLimit: "11mb" },
  },
};

export default config;
