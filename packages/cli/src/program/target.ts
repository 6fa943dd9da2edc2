import { existsSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { GraftError } from "graft-iac";
import type { Flags } from "../flags.js";

/* Tells from a command's file and flags whether it works on a program, a template or an azd project. */

export const DEFAULT_FILE = "infra.ts";
const MANIFESTS = ["azure.yaml", "azure.yml"];
const USUAL_TEMPLATES = ["main.bicep", "infra/main.bicep", "azuredeploy.json", "template.json"];
const TEMPLATE = /\.(bicep|bicepparam|jsonc?|arm)$/i;
const TEMPLATE_FLAGS = [
  "templateFile",
  "templateUri",
  "templateSpec",
  "queryString",
  "resourceGroup",
  "managementGroupId",
  "location",
  "name",
  "parameters",
  "mode",
  "adopt",
  "environment",
] as const;

/** `words` are those of `--parameters`. */
export type TemplateTarget = { readonly words: readonly string[] } & (
  | { readonly kind: "file"; readonly path: string }
  | { readonly kind: "address"; readonly url: URL }
  | { readonly kind: "spec"; readonly id: string }
  | { readonly kind: "azd"; readonly folder: string }
);

export type Target = { readonly kind: "program"; readonly path: string } | TemplateTarget;

function refuse(reason: string, hint: string): never {
  throw new GraftError("InvalidProgram", reason, { hint });
}

/** What a command works on when it is given no file. */
export function defaultFile(): string | undefined {
  return [DEFAULT_FILE, ...MANIFESTS].find((name) => existsSync(name));
}

/** The first flag that only a template takes, as it is typed. */
export function templateFlagIn(flags: Flags): string | undefined {
  const name = TEMPLATE_FLAGS.find((each) => flags[each] !== undefined);
  return name && `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function checkIsFile(file: string, isGiven: boolean): void {
  const found = statSync(file, { throwIfNoEntry: false });
  if (found?.isFile()) return;
  const reason = found ? `${file} is a folder.` : `There is no file ${file}.`;
  const template = isGiven ? undefined : USUAL_TEMPLATES.find((name) => existsSync(name));
  if (template)
    refuse(reason, `To run the template here, name it, as in: graft plan ${template} --resource-group NAME`);
  if (TEMPLATE.test(file)) refuse(reason, "Check the template's path.");
  if (/\.[cm]?[jt]s$/i.test(file)) refuse(reason, "Name the program's file, or run graft init to write one.");
  refuse(
    reason,
    "Name the program's file. To limit a flag to one resource, write --force=ID or --take-over=ID.",
  );
}

function addressOf(text: string, query: string | undefined): URL {
  // No message repeats the text, which could hold a signature.
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text))
    refuse("--template-uri is not an address.", "Start it with https://.");
  const url = new URL(text);
  url.search = [url.search, query ?? ""]
    .map((part) => part.replace(/^\?/, ""))
    .filter(Boolean)
    .join("&");
  return url;
}

/**
 * A template among the words of `--parameters`, which takes all that follow it. As under `az`, a `.bicepparam` file
 * there needs no other template.
 */
function templateAmong(words: readonly string[]): string | undefined {
  const files = words.filter((word) => !word.includes("="));
  return files.find((word) => /\.bicep$/i.test(word)) ?? files.find((word) => /\.bicepparam$/i.test(word));
}

export function targetOf(file: string | undefined, flags: Flags): Target {
  const { templateFile, templateUri, templateSpec, queryString, parameters = [] } = flags;
  const [given, other] = [file, templateFile, templateUri, templateSpec].filter((each) => each !== undefined);
  if (other !== undefined)
    refuse(
      "Two programs or templates are named.",
      "Keep one of the file, --template-file, --template-uri and --template-spec.",
    );
  if (queryString && !templateUri)
    refuse("--query-string is for the address in --template-uri.", "Leave it out.");
  const word = given === undefined ? templateAmong(parameters) : undefined;
  const path = given ?? word?.replace(/^@/, "") ?? defaultFile() ?? DEFAULT_FILE;
  const words = parameters.filter((each) => each !== word);
  const isAzd = templateFile === undefined && MANIFESTS.includes(basename(path));
  if (flags.environment && !isAzd)
    refuse("--environment is for an azd project.", "Leave it out, or name the project's azure.yaml.");
  if (templateUri) return { kind: "address", url: addressOf(templateUri, queryString), words };
  if (templateSpec) return { kind: "spec", id: templateSpec, words };
  const flag = templateFlagIn(flags);
  if (flag && given === undefined && word === undefined && !existsSync(path)) {
    refuse(
      `${flag} is for a template, and none is named.`,
      "Put the template's file first, as in: graft plan main.json --parameters prod.json",
    );
  }
  checkIsFile(path, given !== undefined);
  if (isAzd) return { kind: "azd", folder: dirname(path), words };
  if (templateFile !== undefined || TEMPLATE.test(path)) return { kind: "file", path, words };
  if (flag)
    refuse(
      `${flag} is for a template, and ${path} is a program.`,
      "Name the template's file first, or leave the flag out.",
    );
  return { kind: "program", path };
}
