import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

export const GENERATED: string = fileURLToPath(new URL("../src/generated", import.meta.url));

/** A file's text, if it is there. Git may have given it CRLF line ends. */
export function textOf(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, "utf8").replaceAll("\r\n", "\n") : undefined;
}

/** The paths in `folder` that are missing, different or left over. */
export function stalePaths(folder: string, files: ReadonlyMap<string, string>): string[] {
  const present = (existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [])
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
  return [...new Set([...files.keys(), ...present])].filter(
    (path) => textOf(join(folder, path)) !== files.get(path),
  );
}

/** Makes `folder` hold exactly `files`. */
export function update(folder: string, files: ReadonlyMap<string, string>): void {
  for (const path of stalePaths(folder, files)) {
    const [file, text] = [join(folder, path), files.get(path)];
    mkdirSync(dirname(file), { recursive: true });
    if (text === undefined) rmSync(file);
    else writeFileSync(file, text);
  }
}

/** JSON with one member of each section to a line, so that an SDK's update reads well as a diff. */
export function jsonByLine(file: object): string {
  const sections = Object.entries(file).map(([section, members]) => {
    const lines = Object.entries(members).map(([name, value]) => `"${name}":${JSON.stringify(value)}`);
    return `"${section}":{\n${lines.sort().join(",\n")}\n}`;
  });
  return `{\n${sections.join(",\n")}\n}\n`;
}
