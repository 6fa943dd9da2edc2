import { Option } from "commander";
import {
  connectionFlags,
  jsonFlag,
  numberFlag,
  onlyFlag,
  passFlags,
  receiptFlag,
  stackFlag,
  yesFlag,
} from "./flags.js";
import { ID, type Spec } from "./spec.js";

export function historyCommands(): Spec[] {
  return [
    {
      name: "history",
      summary: "show who changed what, and when",
      args: { "[id]": `a run, or ${ID}` },
      flags: [
        stackFlag("only this stack's runs"),
        numberFlag("--limit <n>", "the most runs to show (default: 20; with --json, all)", 1, 1_000_000),
        jsonFlag(),
        ...connectionFlags(),
      ],
      examples: ["graft history", "graft history rg-shop/Microsoft.App/containerApps/web"],
      load: async () => (await import("./commands/history.js")).history,
    },
    {
      name: "undo",
      summary: "take back a run, and keep what others did since",
      args: { "[receipt]": "a receipt's file, or a run that history lists (default: the last run)" },
      flags: [
        stackFlag("the last run of this stack"),
        onlyFlag("only this resource and what lies in it; repeatable"),
        new Option("--preview", "show the plan, and write nothing"),
        new Option("--keep-changed", "leave the values that have changed since, and undo the rest"),
        yesFlag("do not ask; it passes no guard"),
        receiptFlag(),
        jsonFlag(),
        ...passFlags(),
        ...connectionFlags(),
      ],
      notes: "It cannot bring back secrets or deleted resources, and lists them.",
      examples: ["graft undo", "graft undo receipt.json --yes --keep-changed"],
      load: async () => (await import("./commands/history.js")).undo,
    },
  ];
}
