import { GraftError, withDetails } from "../../base/errors.js";
import { idKey } from "../../base/ids.js";
import type { Plan } from "../../base/plan.js";
import { nodesOf } from "../../graph/nodes.js";
import { selectRead } from "../../graph/only.js";
import { graphOf } from "../../graph/steps.js";
import { whyOtherVariant } from "../../history/homes.js";
import type { Declaration, Program } from "../../values/declaration.js";
import { type Evaluation, mentionsOf } from "../../values/evaluation.js";
import { expanded, expanderOf, type Foresight } from "../../values/expansion.js";
import { openSession, type Services, type Session } from "../session/session.js";
import { Survey } from "../session/survey.js";
import { targetsOf } from "./plan-declared.js";
import { planSteps } from "./plan-steps.js";

/** Plans just enough of a program to tell what an input will be. Nothing of that plan is kept or shown. */
async function foresee(session: Session, program: Program, input: unknown): Promise<Evaluation> {
  const own: Session = { ...session, resolvedIds: new Map(), emit: () => {} };
  const sources = expanded(mentionsOf(input).sources, session.expansions);
  for (;;) {
    const { size } = own.resolvedIds;
    const nodes = sources.length > 0 ? nodesOf(program, own, []) : [];
    const graph = graphOf(selectRead(nodes, sources));
    const targets = targetsOf(graph, undefined, []);
    const { walk } = await planSteps(
      own,
      graph,
      targets,
      await Survey.start(own, [...targets.values()], { isForRun: false }),
    );
    if (own.resolvedIds.size === size) return walk.evaluate(input);
  }
}

function foresightOf(session: Session, program: Program): Foresight {
  const declarations = expanded(program.declarations, session.expansions).filter((each) => !expanderOf(each));
  return {
    provider: session.provider,
    declarations,
    isLimited: session.only !== undefined,
    drawn: session.options.reviewed?.drawn ?? {},
    evaluate: (input, more = []) =>
      foresee(session, { ...program, declarations: [...declarations, ...more] }, input),
    hide: (value) => session.secrets.hide(value),
  };
}

/** A `destroy` reads a program only for the options that keep things, so it can do without the rest of one. */
function mattersToDestroy({ protect, retainOnDelete, form }: Declaration): boolean {
  return Boolean(protect || retainOnDelete || form === "onlyIfNotExists");
}

function outputsOf(program: Program, { expansions }: Session): Program["outputs"] {
  const outputs = new Map(program.outputs);
  for (const [name, value] of [...expansions.values()].flatMap((each) =>
    each.exportsOutputs ? [...each.outputs] : [],
  )) {
    if (outputs.has(name)) {
      const reason = `Stack "${program.stack.name}" has two outputs named "${name}".`;
      throw new GraftError("InvalidProgram", reason, { hint: "Rename one of them." });
    }
    outputs.set(name, value);
  }
  return outputs;
}

/** The program with each declaration that stands for others replaced by those. */
export async function expandProgram(
  session: Session,
  program: Program,
  operation: Plan["operation"],
): Promise<Program> {
  const given = [...program.declarations];
  if (!given.some(expanderOf)) return program;
  for (const declaration of given) {
    try {
      const expansion = await expanderOf(declaration)?.(foresightOf(session, program));
      if (expansion)
        session.expansions.set(
          declaration,
          operation === "up" ? expansion : { ...expansion, inUse: () => [] },
        );
    } catch (error) {
      if (!GraftError.is(error)) throw error;
      if (operation === "destroy" && !mattersToDestroy(declaration)) continue;
      throw session.secrets.scrubbed(withDetails(error, { site: declaration.site?.() }));
    }
  }
  if (operation === "up")
    session.otherVariant = await whyOtherVariant(session.book.ledger, program.stack, session.expansions);
  const declarations = expanded(given, session.expansions).filter((each) => !expanderOf(each));
  return {
    ...program,
    outputs: outputsOf(program, session),
    // What the program declares from here on must still be noticed, as it is after a forgotten `await`.
    get declarations(): readonly Declaration[] {
      const late = program.declarations.slice(given.length);
      return late.length > 0 ? [...declarations, ...late] : declarations;
    },
  };
}

/** All that an `up` of the program would declare. It only reads. */
export async function declarationsOf(program: Program, services: Services): Promise<readonly Declaration[]> {
  return (await expandProgram(await openSession(program, "up", services, {}), program, "up")).declarations;
}

/** Adds to a plan what the expansions have to say of it. */
export function withExpansionNotes(plan: Plan, { expansions, emit }: Session): Plan {
  if (expansions.size === 0 || plan.operation !== "up") return plan;
  const byId = new Map(plan.resources.map(({ id }): [string, string[]] => [idKey(id), []]));
  for (const { id = "", message } of [...expansions.values()].flatMap((each) => each.warnings())) {
    if (!byId.get(idKey(id))?.push(message)) emit({ type: "warning", message });
  }
  const resources = plan.resources.map((resource) => ({
    ...resource,
    warnings: [...new Set([...resource.warnings, ...(byId.get(idKey(resource.id)) ?? [])])],
  }));
  const drawn = [...expansions.values()].flatMap((each) => Object.entries(each.drawn));
  return { ...plan, resources, ...(drawn.length > 0 && { drawn: Object.fromEntries(drawn) }) };
}
