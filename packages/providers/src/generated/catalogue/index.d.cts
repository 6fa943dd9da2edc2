import type { NamespaceFile } from "../../catalogue/format.js";
declare const files: ReadonlyMap<string, () => NamespaceFile>;
export = files;
