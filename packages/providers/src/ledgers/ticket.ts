import { randomBytes } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { codeOf, ifThere, onceReleased } from "./files.js";
import { digestOf } from "./keys.js";

/*
 * Exclusion between processes, by atomic renames alone. A seat is a folder, and is taken while a ticket lies in it.
 * A ticket is a file whose name is unique, and tells its process and when it expires.
 *
 * - To take a seat, rename a folder that holds the ticket onto it. That fails if the seat holds anything.
 * - To renew, rename the ticket.
 * - To clear a seat, delete the dead ticket by its name. That cannot hit a new holder's ticket, or a renewed one.
 */

const TICKET = /^([0-9a-f]+)-(\d+)-[0-9a-f]+-(\d+)$/;
const NOT_EMPTY = /^(ENOTEMPTY|EEXIST)$/;

let machine: string | undefined;

/** Names the set of processes that our pids mean anything in. Containers can share a host name and a volume. */
function thisMachine(): string {
  machine ??= digestOf(
    [
      hostname(),
      ifThere(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8")),
      ifThere(() => readlinkSync("/proc/self/ns/pid")),
    ].join(),
  ).slice(0, 12);
  return machine;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function isAlive(ticket: string): boolean {
  const [, where, pid, expiresAt] = TICKET.exec(ticket) ?? [];
  return Number(expiresAt) > Date.now() && (where !== thisMachine() || isRunning(Number(pid)));
}

export function namesIn(folder: string): string[] {
  return ifThere(() => readdirSync(folder)) ?? [];
}

/** The path of the ticket in a seat, unless its holder is gone. */
export function occupantOf(seat: string): string | undefined {
  const ticket = namesIn(seat).find(isAlive);
  return ticket && join(seat, ticket);
}

function removeIfEmpty(seat: string): void {
  try {
    ifThere(() => rmdirSync(seat));
  } catch (error) {
    if (!NOT_EMPTY.test(codeOf(error))) throw error;
  }
}

/** Deletes the tickets in a seat or a waiting room: the dead ones, or all. */
export function clear(folder: string, which: "dead" | "all"): void {
  for (const name of namesIn(folder)) {
    if (which === "dead" && isAlive(name)) continue;
    onceReleased(() => rmSync(join(folder, name), { recursive: true, force: true }));
  }
}

/** A file that can take a seat. It starts in a folder of its own, inside the waiting room. */
export class Ticket {
  readonly #stem = `${thisMachine()}-${process.pid}-${randomBytes(8).toString("hex")}`;
  #name: string;
  #folder: string;

  constructor(
    room: string,
    content: string,
    private readonly lifetimeMs: number,
  ) {
    this.#name = this.#nextName();
    this.#folder = join(room, this.#name);
    mkdirSync(this.#folder, { recursive: true });
    writeFileSync(this.path, content);
  }

  get path(): string {
    return join(this.#folder, this.#name);
  }

  /** Takes the seat if it is free or its holder is gone. */
  take(seat: string): boolean {
    if (this.#moveTo(seat)) return true;
    clear(seat, "dead");
    removeIfEmpty(seat);
    return this.#moveTo(seat);
  }

  /** False once the ticket has been taken away. */
  renew(): boolean {
    const name = this.#nextName();
    if (!this.handOver(join(this.#folder, name))) return false;
    this.#name = name;
    return true;
  }

  /** Turns the ticket into another file, in one step with the check that it has not been taken away. */
  handOver(path: string): boolean {
    try {
      onceReleased(() => renameSync(this.path, path));
      return true;
    } catch (error) {
      if (codeOf(error) === "ENOENT" && !existsSync(this.path)) return false;
      throw error;
    }
  }

  discard(): void {
    onceReleased(() => rmSync(this.path, { force: true }));
    removeIfEmpty(this.#folder);
  }

  #nextName(): string {
    return `${this.#stem}-${Date.now() + this.lifetimeMs}`;
  }

  #moveTo(seat: string): boolean {
    const isMoved = onceReleased(() => {
      try {
        renameSync(this.#folder, seat);
        return true;
      } catch (error) {
        // Windows says EPERM both for a folder that exists and for a ticket that a scanner has open.
        if (NOT_EMPTY.test(codeOf(error)) || (codeOf(error) === "EPERM" && existsSync(seat))) return false;
        throw error;
      }
    });
    if (isMoved) this.#folder = seat;
    return isMoved;
  }
}
