import { EXIT } from "../exit.js";
import { planMermaid } from "../render/mermaid.js";
import type { Handler } from "../session.js";
import { planStacks } from "./plan-stacks.js";

export const graph: Handler = async (session, [file]) => {
  session.write(planMermaid(await planStacks(session, file)));
  return EXIT.done;
};
