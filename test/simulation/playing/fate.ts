import { type Place, placeAt, resourceOf } from "../estate/places.js";
import type { EditMoment, Moment, Run, Trouble } from "../histories/history.js";
import { sleep } from "./clock.js";
import type { World } from "./world.js";

/** The time that a request, its answer or a call to the ledger takes. */
export const travel = (): Promise<void> => sleep(Math.random() * (Math.random() < 0.1 ? 20 : 2));

/** Counts the events of one process, and lets its troubles strike at theirs. */
export class Fate {
  /** Whether any trouble has struck. */
  isTroubled = false;
  /** A process that has crashed or ended does nothing more. */
  isOver = false;
  readonly #counts = new Map<Trouble["on"], number>();

  constructor(
    private readonly world: World,
    private readonly run: Run,
    private readonly onCrash: () => void,
  ) {}

  /** The troubles that strike at this event. */
  meet(on: Trouble["on"]): Trouble[] {
    const count = (this.#counts.get(on) ?? 0) + 1;
    this.#counts.set(on, count);
    const striking = (this.run.troubles ?? []).filter((trouble) => {
      const times = "times" in trouble ? trouble.times : 1;
      return trouble.on === on && trouble.at <= count && count < trouble.at + times;
    });
    for (const trouble of striking)
      this.world.trace.push(`  ${this.run.stack} meets ${JSON.stringify(trouble)}`);
    this.isTroubled ||= striking.length > 0;
    return striking;
  }

  /** Never resolves if the process is over, or if one of the troubles is a crash at this moment. */
  survive(troubles: readonly Trouble[] = [], moment?: Moment): Promise<never> | undefined {
    if (!this.isOver && troubles.some((trouble) => "crash" in trouble && trouble.crash === moment)) {
      this.isOver = true;
      this.world.count("crashes");
      this.onCrash();
    }
    return this.isOver ? new Promise(() => undefined) : undefined;
  }

  /** Makes the hand edits of the resource that are due now. */
  async editByHand(on: EditMoment, resource: Place | undefined): Promise<void> {
    const edits = this.meet(on).flatMap((trouble) => ("edits" in trouble ? trouble.edits : []));
    for (const edit of edits.filter(({ place }) => resourceOf(placeAt(place)) === resource)) {
      if (await this.world.edit(edit)) this.world.count(`hand edits at a run's ${on}`);
    }
  }
}
