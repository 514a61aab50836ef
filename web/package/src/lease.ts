// How a worker that is busy, and so reads no messages, is told to stop.
//
// Each job comes with a lease, which its caller revokes. Where threads can share memory, the lease is
// a flag. A page can do that only with headers that a static host may not send, so there it is the
// address of an empty blob, which the worker keeps trying to read. Either way the engine keeps its
// tables. No standard promises that the worker sees the blob go, so `Thread` has a last resort.

export type Lease = Int32Array | string;

/** Reading a blob stalls the search, so this many times as long passes between two reads. */
const WORK_PER_STALL = 30;
/** A click waits for the next read. */
const [LEAST_MILLISECONDS, MOST_MILLISECONDS] = [50, 200];

export function grantLease(): { lease: Lease; revoke: () => void } {
  // Some builds of WebKit lack shared memory even on an isolated page.
  const mayShare = !("crossOriginIsolated" in globalThis) || crossOriginIsolated;
  if (mayShare && "SharedArrayBuffer" in globalThis) {
    const flag = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    return { lease: flag, revoke: () => void Atomics.store(flag, 0, 1) };
  }
  const address = URL.createObjectURL(new Blob());
  return { lease: address, revoke: () => URL.revokeObjectURL(address) };
}

let held: Lease | undefined;
let isRevoked = false;
let nextRead = 0;
let canReadBlobs: boolean | undefined;

/** In the worker: begins the job that `lease` is for. */
export function holdLease(lease?: Lease): void {
  // Short calls that follow one another under one lease share its schedule.
  if (lease === held) return;
  [held, isRevoked, nextRead] = [lease, false, performance.now() + LEAST_MILLISECONDS];
}

/** In the worker: the library asks this every thousand nodes. */
export function isAbandoned(): boolean {
  if (typeof held !== "string") return held !== undefined && Atomics.load(held, 0) !== 0;
  const began = performance.now();
  if (!isRevoked && canReadBlobs !== false && began >= nextRead) {
    isRevoked = !isReadable(held) && (canReadBlobs ??= probeBlobs());
    const ended = performance.now();
    const work = Math.max(WORK_PER_STALL * (ended - began), LEAST_MILLISECONDS);
    nextRead = ended + Math.min(work, MOST_MILLISECONDS);
  }
  return isRevoked;
}

/** A content security policy may forbid every blob, and that must not end every job. */
function probeBlobs(): boolean {
  const address = URL.createObjectURL(new Blob());
  const canRead = isReadable(address);
  URL.revokeObjectURL(address);
  return canRead;
}

function isReadable(address: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
  } catch {
    // The status says the same.
  }
  return request.status === 200;
}
