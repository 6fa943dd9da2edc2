import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { createJiti } from "jiti";
import { generate } from "./generate.js";
import type { ModelsFile } from "./model-facts.js";
import { GENERATED, textOf, update } from "./output-folder.js";
import { fetchSdks, pinnedVersions } from "./read-sdk.js";

const { values } = parseArgs({ options: { check: { type: "boolean" }, force: { type: "boolean" } } });

/** The SDKs that the committed catalogue was read from. */
function committedVersions(): Record<string, string> {
  const folder = join(GENERATED, "models");
  const files = readdirSync(folder).map(
    (name): ModelsFile => JSON.parse(readFileSync(join(folder, name), "utf8")),
  );
  return Object.fromEntries(files.map(({ sdk }) => [sdk.name, sdk.version]));
}

const isCurrent = (): boolean => isDeepStrictEqual(committedVersions(), pinnedVersions());

if (!values.check && (values.force || !isCurrent())) {
  fetchSdks();
  const { catalogue, models } = generate(pinnedVersions());
  update(join(GENERATED, "catalogue"), catalogue);
  update(join(GENERATED, "models"), models);
}

// The profiles import `#core`, which has no build yet, and the page reads the catalogue that was just written.
const sources = createJiti(import.meta.url, { tsconfigPaths: true });
const { typesPage } = await sources.import<typeof import("./types-page.js")>("./types-page.js");
const PAGE = "docs/reference/profiles.md";
const page = fileURLToPath(new URL(`../../../${PAGE}`, import.meta.url));
if (!values.check) writeFileSync(page, typesPage());

const stale = [...(isCurrent() ? [] : ["the catalogue"]), ...(textOf(page) === typesPage() ? [] : [PAGE])];
if (stale.length > 0) {
  console.error(
    `These generated files are stale: ${stale.join(", ")}. Run \`npm run generate\` and commit them.`,
  );
  process.exitCode = 1;
}
