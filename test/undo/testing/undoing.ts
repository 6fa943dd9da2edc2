import { Estate, formatPath, type UndoOptions } from "graft-iac";
import { expect } from "vitest";
import { useWidget } from "../../harness/widget.js";

export const force = { force: true };
export const rule = (name: string, port = 80) => ({ name, port });
export const notUndone = (result) =>
  result.notUndone.map(({ path, reason }) => `${formatPath(path)}: ${reason}`);

/** A widget, with helpers to edit it by hand and to undo runs on it. */
export function useUndoing() {
  const widget = useWidget();
  const { estate, set, live } = widget;
  const library = () => new Estate(estate.options);
  return {
    ...widget,
    library,
    undo: (options?: UndoOptions) => library().undo(undefined, options),
    /** The harness takes an undo for a person, so it does not know that these values are a stack's again. */
    restoredAsOwn: (place: RegExp) => estate.mayLose(place),
    edit: (properties: object) => set({ ...live(), ...properties }),
    async guardsOfUndo(receipt?: string) {
      estate.azure.clearRequests();
      const error = await library()
        .undo(receipt)
        .catch((thrown) => thrown);
      expect([error.code, estate.azure.writes()]).toEqual(["Guard", []]);
      return error.details.plan.guards.map(({ kind, path }) => `${kind} ${formatPath(path)}`);
    },
  };
}
