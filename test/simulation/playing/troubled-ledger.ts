import {
  GraftError,
  type HeldLock,
  type Lease,
  type Ledger,
  type LedgerEntry,
  type LockHolder,
} from "graft-iac";
import { type Place, resourceAt } from "../estate/places.js";
import type { Moment } from "../histories/history.js";
import { offTheClock, sleep } from "./clock.js";
import { type Fate, travel } from "./fate.js";
import type { World } from "./world.js";

/** Longer than any request takes, as a real lease is. */
export const LEASE_MS = 500;

/** One process's way to the history's ledger. Each call takes time, and may meet a trouble. */
export class TroubledLedger implements Ledger {
  /** With any other location, Graft would write its receipts to the disk, in real time. */
  readonly location = "memory";
  writes = 0;
  /** The resources whose lock the process has lost, and has not taken again. */
  readonly lost = new Set<Place | undefined>();
  /** How many requests the process has on their way to Azure. */
  requestsInFlight = 0;
  readonly #shared: Ledger;
  readonly #leases = new Map<string, Lease>();
  #stall: Promise<void> | undefined;

  constructor(
    private readonly world: World,
    private readonly fate: Fate,
    private readonly inspect: (text: string) => void,
  ) {
    this.#shared = world.ledger;
  }

  read(key: string): Promise<LedgerEntry | undefined> {
    return this.#call(() => this.#shared.read(key));
  }

  list(folder: string): Promise<string[]> {
    return this.#call(() => this.#shared.list(folder));
  }

  locks(): Promise<HeldLock[]> {
    return this.#call(() => this.#shared.locks());
  }

  breakLock(name: string): Promise<void> {
    return this.#call(() => this.#shared.breakLock(name));
  }

  remove(key: string, expected: string): Promise<boolean> {
    return this.#store(() => this.#shared.remove(key, expected));
  }

  async write(key: string, text: string, expected: string | undefined): Promise<string | undefined> {
    this.inspect(key + text);
    const version = await this.#store(() => this.#shared.write(key, text, expected));
    const id = key.startsWith("resources/") && /"id": ?"([^"]+)"/.exec(text)?.[1];
    // A record may be saved with no lock, while another run is between a read and a write that has no condition.
    if (id && this.world.runsAtOnce === 1) await this.fate.editByHand("record", resourceAt(id));
    return version;
  }

  async tryLock(name: string, holder: LockHolder): Promise<Lease | HeldLock> {
    const lease = await this.#call(async () => {
      const taken = await this.#shared.tryLock(name, holder);
      if ("release" in taken) this.#leases.set(name, taken);
      return taken;
    });
    if (!("release" in lease)) return lease;
    this.lost.delete(resourceAt(name));
    if (name.startsWith("/")) await this.fate.editByHand("lock", resourceAt(name));
    const release = (): Promise<void> => {
      if (this.#leases.get(name) === lease) this.#leases.delete(name);
      return lease.release();
    };
    return { held: () => this.#call(() => lease.held()), release: () => this.#call(release) };
  }

  /** Frees the process's locks behind its back. */
  async expireLeases(): Promise<void> {
    for (const [name, lease] of this.#leases) {
      this.lost.add(resourceAt(name));
      await offTheClock(() => lease.release());
    }
    this.#leases.clear();
  }

  async #arrive(): Promise<void> {
    await travel();
    await this.#stall;
    await this.fate.survive();
  }

  async #call<T>(work: () => Promise<T>): Promise<T> {
    await this.#arrive();
    return offTheClock(work);
  }

  async #store<T>(work: () => Promise<T>): Promise<T> {
    await this.#arrive();
    const troubles = this.fate.meet("ledger write");
    const pass = async (moment: Moment): Promise<void> => {
      await this.fate.survive(troubles, moment);
      if (troubles.some((trouble) => "outage" in trouble && trouble.outage === moment))
        throw new GraftError("Ledger", "The ledger is out of reach.");
    };
    if (troubles.some((trouble) => "stall" in trouble)) this.#stall = this.#hang();
    await this.#stall;
    await pass("before");
    this.writes++;
    const result = await offTheClock(work);
    await pass("after");
    return result;
  }

  /** The leases expire only once no request is on its way: no check can call back a write that has been sent. */
  async #hang(): Promise<void> {
    do await sleep(LEASE_MS);
    while (this.requestsInFlight > 0 && !this.fate.isOver);
    await this.expireLeases();
    this.world.count("lost leases");
    await sleep(LEASE_MS);
  }
}
