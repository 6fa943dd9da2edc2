/** A text in a ledger, with the version that a conditional write must name. */
export interface LedgerEntry {
  /** The content. */
  readonly text: string;
  /** Changes whenever the content does. */
  readonly version: string;
}

/** Who holds a lock. */
export interface LockHolder {
  /** The stack that is running. */
  readonly stack: string;
  /** The user, the machine and the process. */
  readonly who: string;
  /** When the lock was taken, in ISO 8601. */
  readonly since: string;
}

/** A lock that is held, by name. */
export interface HeldLock {
  /** A resource's id in lower case, or `stack:<subscription>/<name>`. */
  readonly name: string;
  /** Missing when the holder has not said who it is yet. */
  readonly holder: LockHolder | undefined;
}

/** A lock that renews itself until it is released. It expires when its holder dies. */
export interface Lease {
  /** Asks the store whether the lock is still this holder's. Once false, always false. */
  held(): Promise<boolean>;
  /** Frees the lock. It never frees one that has passed to another holder. */
  release(): Promise<void>;
}

/**
 * Where claims and locks are stored: texts under keys, with conditional writes, and leases. Keys are relative
 * paths of lower-case letters, digits and `._-/`. Reading creates nothing, and a store that does not exist yet is empty.
 */
export interface Ledger {
  /** Where it is, for messages. It holds no secret. */
  readonly location: string;
  /** The entry, or `undefined` if there is none. */
  read(key: string): Promise<LedgerEntry | undefined>;
  /** The keys under a folder such as `stacks/`, at any depth. */
  list(folder: string): Promise<string[]>;
  /**
   * The versions of the keys under a folder, by key, for a store in which one listing is cheaper than many reads.
   * It may stop after `most` keys. With it, `up` keeps a snapshot of a large stack's records, which later plans read.
   */
  versions?(folder: string, most: number): Promise<ReadonlyMap<string, string>>;
  /**
   * Writes atomically if the entry is still at `expected` (`undefined`: if there is none).
   * Gives the new version, or `undefined` when the condition failed.
   */
  write(key: string, text: string, expected: string | undefined): Promise<string | undefined>;
  /** Removes the entry if it is still at `expected`, and says whether it did. */
  remove(key: string, expected: string): Promise<boolean>;
  /** Whether this machine knows that the entry is an old one that has come back, as a checkout brings one back. */
  isOutdated?(key: string): Promise<boolean>;
  /** Takes the lock, under a name that may be any text, or says at once who has it. */
  tryLock(name: string, holder: LockHolder): Promise<Lease | HeldLock>;
  /** The locks that are held now. */
  locks(): Promise<HeldLock[]>;
  /** Frees a lock whoever holds it. */
  breakLock(name: string): Promise<void>;
}
