import { formatPath, type Setting } from "graft-iac";
import { type Line, paragraphs, type Span, styled } from "../terminal/lines.js";
import { Abridger } from "./abridge.js";
import { tableLines } from "./table.js";
import { lastModifiedLines } from "./time.js";
import { isToldBy, literal } from "./values.js";

function settingText(setting: Setting, short: Abridger): string {
  if (setting.path.length === 0) return "(the resource)";
  const [path, value] = [short.path(setting.path), short.value(setting.path, setting.value)];
  const label = formatPath(path);
  if (value === undefined) return `${label}: ${setting.drifted ? "(missing)" : "(absent or unreadable)"}`;
  return isToldBy(path, value) ? label : `${label}: ${literal(value).text}`;
}

function row(setting: Setting, short: Abridger): Span[] {
  const { owners, drifted, firstWrittenBy } = setting;
  const unowned = firstWrittenBy ? `${firstWrittenBy} (wrote it first)` : "nobody";
  return [
    owners.length > 0 ? styled("cyan", owners.join(", ")) : styled("dim", unowned),
    styled("magenta", drifted ? "drifted" : ""),
    { text: settingText(setting, short) },
  ];
}

export function ownersLines(settings: readonly Setting[], id: string): Line[] {
  const short = new Abridger(id.split("/")[2]);
  const table = tableLines(
    ["OWNER", "DRIFT", "SETTING"],
    settings.map((setting) => row(setting, short)),
  );
  return paragraphs([table, lastModifiedLines(0, settings[0]?.lastModified)]);
}
