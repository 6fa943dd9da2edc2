import { InvalidArgumentError, Option } from "commander";

/** Every flag, as commander hands it over. A command sees only those that it declares. */
export interface Flags {
  readonly subscription?: string;
  readonly ledger?: string;
  readonly envFile?: readonly string[];
  readonly endpoint?: string;
  readonly emulator?: boolean;
  readonly parallel?: number;
  readonly verbose?: boolean;
  readonly json?: boolean;
  readonly stack?: readonly string[];
  readonly only?: readonly string[];
  readonly all?: boolean;
  readonly keepGoing?: boolean;
  readonly expired?: boolean;
  /** False with `--no-program`. */
  readonly program?: boolean;
  readonly receipt?: string;
  readonly keepChanged?: boolean;
  readonly preview?: boolean;
  readonly limit?: number;
  readonly assumeRan?: boolean;
  readonly yes?: boolean;
  readonly force?: boolean;
  readonly forceId?: readonly string[];
  readonly takeOver?: boolean;
  readonly takeOverId?: readonly string[];
  readonly recreate?: readonly string[];
  readonly destroy?: boolean;
  readonly markdown?: boolean;
  readonly detailedExitcode?: boolean;
  readonly out?: string;
  readonly html?: string;
  readonly rules?: readonly string[];
  readonly children?: boolean;
  readonly unmanaged?: boolean;
  readonly unclaimed?: boolean;
  readonly plan?: string;
  readonly templateFile?: string;
  readonly templateUri?: string;
  readonly templateSpec?: string;
  readonly queryString?: string;
  readonly resourceGroup?: string;
  readonly managementGroupId?: string;
  readonly location?: string;
  readonly name?: string;
  readonly parameters?: readonly string[];
  readonly mode?: string;
  readonly adopt?: boolean;
  readonly environment?: string;
  readonly from?: string;
  readonly port?: number;
  readonly delay?: number;
}

/** An unset shell variable must not turn into a default, such as the real ledger or every resource. */
function nonEmpty(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("It is empty. Is a variable unset?");
  return value;
}

function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, nonEmpty(value)];
}

export function textFlag(flags: string, description: string): Option {
  return new Option(flags, description).argParser(nonEmpty);
}

export function numberFlag(flags: string, description: string, least: number, most: number): Option {
  return new Option(flags, description).argParser((value) => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  });
}

/**
 * `--force=ID` and `--take-over=ID` as flags of their own. To commander, a flag whose value is optional takes the
 * next word, which here is the file.
 */
export function splitLimitedFlags(words: readonly string[]): string[] {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  return words.map((word, at) => (at < end ? word.replace(/^(--force|--take-over)=/, "$1-id=") : word));
}

function grouped(heading: string, options: readonly Option[]): Option[] {
  return options.map((option) => option.helpGroup(heading));
}

export function connectionFlags(): Option[] {
  return grouped("Connection:", [
    textFlag("--subscription <id>", "the subscription (AZURE_SUBSCRIPTION_ID)"),
    textFlag("--ledger <dir-or-url>", "a folder or a Blob container (GRAFT_LEDGER; default: .graft)"),
    textFlag("--endpoint <url>", "Azure Resource Manager's URL (GRAFT_ENDPOINT)"),
    new Option(
      "--emulator",
      "use the built-in emulator and its ledger, with no account (GRAFT_EMULATOR_HOME shares them)",
    ).conflicts(["ledger", "endpoint"]),
    new Option("--env-file <file>", "set the variables in this file; repeatable").argParser(repeated),
    numberFlag("--parallel <n>", "the most requests at once", 1, 10_000),
    new Option("--verbose", "log each request to stderr"),
  ]);
}

/** Graft has one mode. The flag is there so that a script's `--mode Incremental` can stay. */
function incremental(value: string): string {
  if (value.toLowerCase() === "incremental") return value;
  throw new InvalidArgumentError(
    "Only Incremental is allowed: Graft deletes nothing but what the stack brought.",
  );
}

/** Those of `az deployment`, in its spellings, and azd's `--environment`. */
export function templateFlags(): Option[] {
  return grouped("Templates:", [
    textFlag("-g, --resource-group <name>", "the resource group to deploy to").conflicts("managementGroupId"),
    textFlag("-m, --management-group-id <id>", "the management group to deploy to"),
    textFlag("-l, --location <region>", "the deployment's location; with -g, creates a missing group there"),
    new Option("-p, --parameters <values...>", "FILE, @FILE, JSON or NAME=VALUE; a later one wins").argParser(
      repeated,
    ),
    textFlag("-n, --name <name>", "what deployment().name gives (default: the file's name)"),
    textFlag("-f, --template-file <file>", "the template, in place of [file]"),
    textFlag("-u, --template-uri <url>", "a template's HTTPS address"),
    textFlag("-q, --query-string <query>", "a SAS token for that address, and for its relative links"),
    textFlag("-s, --template-spec <id>", "the id of a template spec's version"),
    new Option("--mode <mode>").argParser(incremental).hideHelp(),
    new Option("--adopt", "treat what is there already as if this stack had created it"),
    textFlag("-e, --environment <name>", "the azd environment (default: the project's)"),
  ]);
}

export function stackFlag(description: string): Option {
  return new Option("--stack <name>", description).argParser(repeated);
}

export function stackFlags(): Option[] {
  return [
    stackFlag("only this stack; repeatable"),
    new Option("--all", "every stack in the file, each after those that it needs").conflicts("stack"),
  ];
}

export function onlyFlag(description = "only this resource and what it depends on; repeatable"): Option {
  return new Option("--only <id>", description).argParser(repeated);
}

export function forceFlags(): Option[] {
  return grouped("Guards:", [
    new Option("-F, --force", "pass overwrite guards; --force=ID passes one resource's"),
    new Option("--force-id <id>").argParser(repeated).hideHelp(),
  ]);
}

/** The flags that pass guards. */
export function passFlags(): Option[] {
  return grouped("Guards:", [
    ...forceFlags(),
    new Option("--take-over", "move other stacks' claims here; --take-over=ID moves one resource's"),
    new Option("--take-over-id <id>").argParser(repeated).hideHelp(),
  ]);
}

export function guardFlags(): Option[] {
  return grouped("Guards:", [
    ...passFlags(),
    new Option("--keep-changed", "leave each value that would be a guard, and do the rest"),
    new Option("--assume-ran", "do not repeat an action whose last run is unconfirmed"),
    new Option("--recreate <id>", "delete and create this resource; repeatable").argParser(repeated),
  ]);
}

export function rulesFlag(): Option {
  return new Option("--rules <file>", "hold resources to the rules that it exports; repeatable").argParser(
    repeated,
  );
}

export function htmlFlag(): Option {
  return textFlag("--html <file>", "also write a page that you can search");
}

export function jsonFlag(): Option {
  return new Option("--json", "print one JSON document");
}

export function yesFlag(description: string): Option {
  return new Option("-y, --yes", description);
}

export function receiptFlag(): Option {
  return textFlag("--receipt <file>", "save the receipt for graft undo here; a folder takes several");
}
