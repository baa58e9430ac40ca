import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/*.test.js"],
    globalSetup: "test/support/cache-folder.js",
    // These tests start git, servers and a browser; their time is no subject of theirs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    env: { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1", FORCE_COLOR: "0" },
  },
});
