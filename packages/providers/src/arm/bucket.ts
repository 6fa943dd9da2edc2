import type { Limit } from "./limits.js";
import { Queue } from "./queue.js";

/** A token that a request holds until its answer. */
export interface Token {
  /** The request is over. `remaining` is what the answer said was left, if it did. */
  spend(remaining: number | undefined): void;
  /** The request was never sent. */
  refund(): void;
}

/** A token that is set aside. Calling it gives the token, which must then be spent or refunded. */
export type Reservation = () => Token;

/**
 * Our copy of one of Azure's token buckets. Azure takes a token at some moment between a request and its answer.
 * The copy sets it aside before the one and takes it after the other, so it never counts on a token that is gone.
 */
export class Bucket {
  #size: number;
  #tokens: number;
  /** Tokens set aside for requests that have no answer yet. */
  #held = 0;
  #spent = 0;
  /** Those of the held tokens that are reserved for writes which have yet to make their last read. */
  #reserved = 0;
  #at = performance.now();
  #pausedUntil = 0;
  #timer: NodeJS.Timeout | undefined;
  readonly #requests = new Queue();
  readonly #writers = new Queue();

  constructor(
    readonly limit: Limit,
    /** False on an endpoint that has no rate limits. A pause holds there too. */
    private readonly isEnforced: () => boolean,
  ) {
    this.#size = limit.size;
    // Another run may have drained it. One second's worth finds out, where the answers tell.
    this.#tokens = limit.header ? limit.perSecond : limit.size;
  }

  async take(priority: number): Promise<Token> {
    const admitted = this.#requests.join(priority);
    this.admit();
    await admitted;
    return this.#token();
  }

  /**
   * Sets a token aside for a write that comes soon. Plain requests go first, and one token is never reserved: the last
   * read before that write may need a token of the same bucket, as `listSecrets` does.
   */
  async reserve(priority: number): Promise<Reservation> {
    const admitted = this.#writers.join(priority);
    this.admit();
    await admitted;
    return () => {
      this.#reserved -= 1;
      return this.#token();
    };
  }

  /** Ends every wait for a reservation, for a run that is interrupted and will not use it. */
  dismissWriters(): void {
    while (this.#writers.length > 0) this.#admitWriter();
    this.admit();
  }

  #admitWriter(): void {
    this.#held += 1;
    this.#reserved += 1;
    this.#writers.admitNext();
  }

  #token(): Token {
    const [takenAt, spentBefore] = [performance.now(), this.#spent];
    return {
      spend: (remaining) => {
        const overlapping = this.#spent - spentBefore;
        this.#refill();
        this.#held -= 1;
        this.#spent += 1;
        this.#tokens = Math.max(0, this.#tokens - 1);
        if (remaining !== undefined) this.#correct(remaining, overlapping, performance.now() - takenAt);
        this.admit();
      },
      refund: () => {
        this.#held -= 1;
        this.admit();
      },
    };
  }

  /** Azure found the bucket empty. */
  pause(ms: number): void {
    this.#refill();
    this.#tokens = Math.min(this.#tokens, this.#held);
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + ms);
  }

  /** Lets in the waiters that there is room for, and sets a timer for the rest. */
  admit(): void {
    clearTimeout(this.#timer);
    this.#refill();
    const pause = this.#pausedUntil - this.#at;
    const fits = (count: number): boolean => pause <= 0 && (count >= 1 || !this.isEnforced());
    while (this.#requests.length > 0 && fits(this.#tokens - this.#held)) {
      this.#held += 1;
      this.#requests.admitNext();
    }
    const mayReserve = (): boolean =>
      this.#writers.length > 0 &&
      (this.#reserved < Math.max(1, Math.floor(this.#size) - 1) || !this.isEnforced());
    while (mayReserve() && fits(this.#tokens - this.#held)) this.#admitWriter();
    if (this.#requests.length === 0 && !mayReserve()) return;
    const lack = 1 - (this.#tokens - this.#held);
    const wait = pause > 0 ? pause : (lack / this.limit.perSecond) * 1000;
    this.#timer = setTimeout(() => this.admit(), Math.ceil(wait));
  }

  #refill(): void {
    const now = performance.now();
    const gained = ((now - this.#at) / 1000) * this.limit.perSecond;
    this.#at = now;
    this.#tokens = Math.min(this.#size, this.#tokens + gained);
  }

  /** Answers come in any order, so a count only bounds the truth. The copy changes when it lies outside. */
  #correct(remaining: number, overlapping: number, elapsedMs: number): void {
    this.#size = Math.max(this.#size, remaining + 1);
    const least = Math.max(0, remaining - overlapping);
    const most = remaining + 1 + this.#held + (elapsedMs / 1000) * this.limit.perSecond;
    if (this.#tokens >= least && this.#tokens <= most) return;
    this.#tokens = least;
  }
}
