import pLimit from "p-limit";
import { checkLedger, claimsOnBody, GraftError, secretValuesIn, unclaimedPartOf } from "#core";
import type { Connection } from "../connection/connection.js";
import { classOf } from "./classes.js";
import { type Code, call, comment, print, quote } from "./code.js";
import { declaration, regionOf } from "./declaration.js";
import { withDefinitions } from "./definitions.js";
import { type Found, type Gathered, gather } from "./gather.js";
import { Linker } from "./linker.js";

const PREAMBLE = [
  "These resources are there already, so this stack counts them as found, and destroy leaves them.",
  "To make one this stack's own, give it { adopt: true } as its last argument.",
];
const LEDGER_READS_AT_ONCE = 64;
const GENERIC = "This type has no typed class, so its body may still hold values that Azure sets.";

function commonest(values: readonly (string | undefined)[]): string | undefined {
  const counts = new Map<string, number>();
  for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** Never a resource's bare name: a stack that is already called so would lose whatever this program lacks. */
function stackName(first: Found | undefined): string {
  return `imported-${first?.id.name.replace(/[^\w.-]+/g, "-")}`.slice(0, 100);
}

/** Statements, with a blank line around each one that takes several lines. */
function spaced(statements: readonly (readonly string[])[]): string[] {
  return statements.flatMap((lines, index) => {
    const previous = statements[index - 1];
    return previous && (previous.length > 1 || lines.length > 1) ? ["", ...lines] : lines;
  });
}

/** The program that declares what was read. */
function programOf({ resources, gaps }: Gathered): string {
  const subscriptionId = commonest(resources.map(({ id }) => id.subscriptionId?.toLowerCase()));
  const location = commonest(resources.map(regionOf).filter((region) => region !== "global"));
  const linker = new Linker(resources, subscriptionId);
  const declarations = new Map<Found, Code>(
    resources.map((each) => [each, declaration(each, location, linker)]),
  );
  const statements = linker.ordered().map((found) => {
    const variable = linker.variableOf(found);
    const lines = print(declarations.get(found) ?? "", variable ? `const ${variable} = ` : "", ";");
    return classOf(found.id) ? lines : [comment(GENERIC), ...lines];
  });
  const members = Object.entries({ subscriptionId, location }).flatMap(([key, value]) =>
    value ? [{ key, value: quote(value) }] : [],
  );
  const stack = call("new Stack", quote(stackName(resources[0])), { members, comments: [] });
  const sections = [
    linker.names.importLines(),
    [...PREAMBLE.map(comment), ...print(stack, "const stack = ", ";")],
    gaps.map((gap) => comment(`Not imported: ${gap}`)),
    linker.constants,
    spaced(statements),
    ["export default stack;\n"],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}

/** The text of a program that declares these resources or whole groups as they are. It only reads, from Azure and from the ledger. */
export async function importProgram(
  ids: readonly string[],
  connection: Connection,
  { unclaimed }: { unclaimed?: boolean | undefined } = {},
): Promise<string> {
  const { resources, gaps } = await withDefinitions(await gather(ids, connection.client), connection.client);
  // A secret's mark too many does no harm, so only `unclaimed` needs a ledger of this very cloud.
  if (unclaimed) await checkLedger(connection);
  const parts = await pLimit(LEDGER_READS_AT_ONCE).map(resources, async (found): Promise<Found[]> => {
    const claimed = await claimsOnBody(connection, found.id.id, found.body);
    const part = unclaimed ? unclaimedPartOf(found.body, claimed) : {};
    return part ? [{ ...found, ...part, secrets: secretValuesIn(claimed) }] : [];
  });
  if (!unclaimed || parts.flat().length > 0 || gaps.length > 0)
    return programOf({ resources: parts.flat(), gaps });
  throw new GraftError("NotFound", "Stacks declare all of it, so there is nothing to import.", {
    hint: "Leave out --unclaimed to import it all the same.",
  });
}
