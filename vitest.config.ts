import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^#(core|providers)$/, replacement: source("packages/$1/src/index.ts") },
      { find: /^graft-iac$/, replacement: source("src/index.ts") },
      { find: /^graft-iac\/azure$/, replacement: source("src/azure.ts") },
      {
        find: /^graft-iac\/azure\/(.+)$/,
        replacement: source("packages/providers/src/generated/resources/$1.ts"),
      },
      { find: /^graft-iac\/emulator$/, replacement: source("packages/emulator/src/index.ts") },
    ],
  },
  test: {
    include: ["{src,packages,test,examples}/**/*.test.ts"],
    // The default leaves a core free, which on a two-core runner is half of them.
    maxWorkers: "100%",
    experimental: { fsModuleCache: true },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
