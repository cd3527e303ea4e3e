import config from "../../playwright.config.js";

// These run against the copy that INSTALLED_COMMAND names, which `npm test -- package` installs.
export default {
  ...config,
  testDir: ".",
  testMatch: "*.check.ts",
  outputDir: "../../test-results/package",
};
