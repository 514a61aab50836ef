/** A download that brings nothing for this long has failed. */
export const PATIENCE_MILLISECONDS = 30_000;

/** A part of the engine could not be loaded. The next call that needs it tries again. */
export class DownloadError extends Error {
  override readonly name = "DownloadError";
  /** The status of the answer, if the server refused. */
  readonly status?: number;
  /** The rule, if it was its weights that failed. */
  readonly rule?: string;

  constructor(
    readonly url: string,
    cause: unknown,
    { status, rule }: { status?: number; rule?: string } = {},
  ) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    super(`${rule ? `the ${rule} weights` : url} could not be loaded: ${reason}`, { cause });
    [this.status, this.rule] = [status, rule];
  }
}

export async function download(url: URL, rule?: string): Promise<Uint8Array<ArrayBuffer>> {
  const controller = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let status: number | undefined;
  const waitAfresh = () => {
    clearTimeout(timer);
    const giveUp = () => controller.abort(new Error("the server stopped answering"));
    timer = setTimeout(giveUp, PATIENCE_MILLISECONDS);
  };
  try {
    waitAfresh();
    const response = await fetch(url, { signal: controller.signal });
    if (!response.ok) {
      status = response.status;
      throw new Error(`status ${status}`);
    }
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    const reader = response.body?.getReader();
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      chunks.push(next.value);
      waitAfresh();
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  } catch (error) {
    throw new DownloadError(url.href, controller.signal.reason ?? error, { status, rule });
  } finally {
    clearTimeout(timer);
  }
}
