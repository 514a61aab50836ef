// How the page stops a worker that is busy.
//
// A busy worker reads no messages, and shared memory needs headers that a static host may not
// send. So each job comes with a lease: the address of an empty blob. The page revokes it to end
// the job, which the worker learns by trying to read it. The engine keeps its tables.

// A check stalls the search for a few milliseconds, and a click waits for the next one.
const MILLISECONDS_BETWEEN_CHECKS = 60;

/** On the page: a lease that lasts until `signal` aborts, or it is ended. */
export function grantLease(signal: AbortSignal): { lease: string; end: () => void } {
  const lease = URL.createObjectURL(new Blob());
  const end = () => {
    URL.revokeObjectURL(lease);
    signal.removeEventListener("abort", end);
  };
  signal.addEventListener("abort", end);
  return { lease, end };
}

let held = { lease: "", nextCheck: 0, isRevoked: true };

/** In the worker: begins the job that `lease` is for. */
export function holdLease(lease: string): void {
  held = { lease, nextCheck: 0, isRevoked: false };
}

/** In the worker: the library asks this every thousand nodes. */
export function isAbandoned(): boolean {
  if (!held.isRevoked && performance.now() >= held.nextCheck) {
    const request = new XMLHttpRequest();
    request.open("GET", held.lease, false);
    try {
      request.send();
    } catch {
      // The status says the same.
    }
    held.isRevoked = request.status !== 200;
    held.nextCheck = performance.now() + MILLISECONDS_BETWEEN_CHECKS;
  }
  return held.isRevoked;
}
