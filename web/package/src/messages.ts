// What passes between a thread's two ends, and what each platform must offer them.

import type { Lease } from "./lease.js";

export type Request =
  | { module: WebAssembly.Module }
  | { weights: Uint8Array }
  /** The argument at `listenerAt` stands for a function that reports progress. */
  | { job: string; args: unknown[]; listenerAt: number; lease?: Lease };

/** Each request gets one answer or one error, in order, after any progress. */
export type Reply =
  { progress: unknown } | { answer: unknown } | { error: { name: string; message: string } };

export interface Port {
  post(request: Request): void;
  /** An idle worker does not keep a program from ending. */
  setBusy(isBusy: boolean): void;
  terminate(): void;
}

export interface Platform {
  cores: () => number;
  /** `rule` is that of a file of weights, for the error. */
  read: (url: URL, rule?: string) => Promise<Uint8Array<ArrayBuffer>>;
  startWorker: (hear: (reply: Reply) => void, fail: (cause: Error) => void) => Port;
}
