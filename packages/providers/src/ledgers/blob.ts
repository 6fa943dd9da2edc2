import { randomUUID } from "node:crypto";
import { text as textOf } from "node:stream/consumers";
import type { TokenCredential } from "@azure/core-auth";
import type { BlobItem, BlobRequestConditions, BlockBlobClient, ContainerClient } from "@azure/storage-blob";
import pLimit from "p-limit";
import type { HeldLock, Lease, LedgerEntry, LockHolder } from "#core";
import type { BlobAddress } from "./blob-address.js";
import { blobFailure, containerAt, unless } from "./blob-container.js";
import { checkKey, digestOf, isKey, LOCKS, prefixOf } from "./keys.js";
import { keepAlive, parseLock } from "./lease.js";
import type { Store } from "./store.js";

/** How long a lock outlives its holder. Storage allows 15 to 60. */
const LEASE_SECONDS = 30;
const REQUESTS_IN_FLIGHT = 32;
const LARGEST_PAGE = 5000;

const MISSING = /^(Blob|Container)NotFound$/;
const CONDITION_FAILED = /^(ConditionNotMet|BlobAlreadyExists|BlobNotFound)$/;
/** The lease is another's, or was ours and has been broken or has passed on. */
const NOT_OURS = /^Lease|^BlobNotFound$/;
const LOCK_EXISTS = /^(ConditionNotMet|BlobAlreadyExists|LeaseIdMissing)$/;

/** A lock's record is its blob's metadata, so that one listing shows all holders. Metadata must be ASCII. */
function lockMetadata(lock: HeldLock): Record<string, string> {
  return { lock: Buffer.from(JSON.stringify(lock)).toString("base64") };
}

function lockIn(metadata: Readonly<Record<string, string>> | undefined): HeldLock | undefined {
  return parseLock(Buffer.from(metadata?.lock ?? "", "base64").toString());
}

/** A ledger in a Blob container: one blob a key, its etag the version, and a leased blob for each lock. */
export class BlobLedger implements Store {
  readonly location: string;
  readonly #container: ContainerClient;
  readonly #limit = pLimit(REQUESTS_IN_FLIGHT);

  constructor(address: BlobAddress, credential: TokenCredential) {
    this.location = `${address.account}/${address.container}`;
    this.#container = containerAt(address, credential);
  }

  create(): Promise<void> {
    return this.#queued("make", async () => {
      // A container's own SAS may list it, but may not ask to create it even when it is there.
      const page = await unless(MISSING, this.#container.listBlobsFlat().byPage({ maxPageSize: 1 }).next());
      if (!page) await this.#container.createIfNotExists();
    });
  }

  read(key: string): Promise<LedgerEntry | undefined> {
    return this.#queued(`read ${key} in`, async () => {
      const found = await unless(MISSING, this.#blob(key).download(0, undefined, { maxRetryRequests: 3 }));
      if (!found) return undefined;
      if (!found.etag || !found.readableStreamBody) throw new TypeError("The answer is not a blob.");
      return { text: await textOf(found.readableStreamBody), version: found.etag };
    });
  }

  list(folder: string): Promise<string[]> {
    return this.#queued("list", async () =>
      (await this.#blobsUnder(prefixOf(folder)))
        // An account with a hierarchical namespace lists its folders too.
        .filter(({ name, metadata }) => isKey(name) && metadata?.hdi_isfolder !== "true")
        .map(({ name }) => name),
    );
  }

  versions(folder: string, most: number): Promise<ReadonlyMap<string, string>> {
    return this.#queued("list", async () => {
      const versions = new Map<string, string>();
      const maxPageSize = Math.min(most, LARGEST_PAGE);
      for await (const page of this.#container
        .listBlobsFlat({ prefix: prefixOf(folder) })
        .byPage({ maxPageSize })) {
        // A listing gives an etag without the quotes that it has in a header.
        for (const { name, properties } of page.segment.blobItems)
          versions.set(name, `"${properties.etag.replaceAll('"', "")}"`);
        if (versions.size >= most) break;
      }
      return versions;
    });
  }

  write(key: string, text: string, expected: string | undefined): Promise<string | undefined> {
    return this.#queued(`write ${key} in`, async () => {
      const blob = this.#blob(key);
      const write = randomUUID();
      const conditions: BlobRequestConditions =
        expected === undefined ? { ifNoneMatch: "*" } : { ifMatch: expected };
      const options = {
        conditions,
        metadata: { write },
        blobHTTPHeaders: { blobContentType: "application/json" },
      };
      const written = await unless(CONDITION_FAILED, blob.upload(text, Buffer.byteLength(text), options));
      if (written) return written.etag;
      // When an answer is lost the library sends the write again, and it then fails on its own effect.
      const current = await unless(/^BlobNotFound$/, blob.getProperties());
      return current?.metadata?.write === write ? current.etag : undefined;
    });
  }

  remove(key: string, expected: string): Promise<boolean> {
    return this.#queued(`remove ${key} from`, async () => {
      const removal = this.#blob(key).delete({
        conditions: { ifMatch: expected },
        deleteSnapshots: "include",
      });
      return (await unless(MISSING, unless(CONDITION_FAILED, removal))) !== undefined;
    });
  }

  tryLock(name: string, holder: LockHolder): Promise<Lease | HeldLock> {
    return this.#queued("take a lock in", async () => {
      const blob = this.#lockBlob(name);
      const metadata = lockMetadata({ name, holder });
      const lease = blob.getBlobLeaseClient();
      const conditions = { leaseId: lease.leaseId };
      const made = await unless(
        LOCK_EXISTS,
        blob.upload("", 0, { metadata, conditions: { ifNoneMatch: "*" } }),
      );
      const taken = await unless(NOT_OURS, lease.acquireLease(LEASE_SECONDS));
      // The blob may be a dead holder's, or that of a rival who was slower to lease it.
      const isNamed = made !== undefined && made.etag === taken?.etag;
      if (!taken || !(isNamed || (await unless(NOT_OURS, blob.setMetadata(metadata, { conditions }))))) {
        return lockIn((await unless(MISSING, blob.getProperties()))?.metadata) ?? { name, holder: undefined };
      }
      // These skip the queue, where thousands of reads could outlast the lease.
      const renew = (): Promise<boolean> =>
        this.#try("renew a lock in", async () => (await unless(NOT_OURS, lease.renewLease())) !== undefined);
      const free = (): Promise<void> =>
        this.#try("free a lock in", async () => void (await unless(NOT_OURS, blob.delete({ conditions }))));
      return keepAlive({ renew, free }, LEASE_SECONDS * 1000);
    });
  }

  locks(): Promise<HeldLock[]> {
    return this.#queued("list the locks of", async () =>
      (await this.#blobsUnder(`${LOCKS}/`))
        .filter(({ properties }) => properties.leaseState === "leased")
        .flatMap(({ metadata }) => lockIn(metadata) ?? []),
    );
  }

  breakLock(name: string): Promise<void> {
    return this.#queued("free a lock in", async () => {
      await unless(MISSING, unless(NOT_OURS, this.#lockBlob(name).getBlobLeaseClient().breakLease(0)));
    });
  }

  #blob(key: string): BlockBlobClient {
    return this.#container.getBlockBlobClient(checkKey(key));
  }

  #lockBlob(name: string): BlockBlobClient {
    return this.#container.getBlockBlobClient(`${LOCKS}/${digestOf(name)}`);
  }

  async #blobsUnder(prefix: string): Promise<BlobItem[]> {
    const collect = async (): Promise<BlobItem[]> => {
      const blobs: BlobItem[] = [];
      for await (const blob of this.#container.listBlobsFlat({ prefix, includeMetadata: true }))
        blobs.push(blob);
      return blobs;
    };
    return (await unless(MISSING, collect())) ?? [];
  }

  #queued<T>(doing: string, attempt: () => Promise<T>): Promise<T> {
    return this.#limit(() => this.#try(doing, attempt));
  }

  async #try<T>(doing: string, attempt: () => Promise<T>): Promise<T> {
    try {
      return await attempt();
    } catch (error) {
      throw blobFailure(error, doing, this.location);
    }
  }
}
