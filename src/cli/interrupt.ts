import type { Session } from "./session.js";

export const SIGNALS = { SIGINT: 130, SIGTERM: 143 } as const;

/** npm passes on a Ctrl-C that the terminal has already sent, so one press can arrive twice. */
const ECHO_MILLISECONDS = 300;

/** The first Ctrl-C only aborts the signal, so that calls in flight are stored. The second ends the process. */
export async function stopOnSignal(
  session: Session | undefined,
  work: (signal: AbortSignal) => Promise<number>,
): Promise<number> {
  const stopping = new AbortController();
  let code: number | undefined;
  const release = (): void => {
    for (const name of Object.keys(SIGNALS)) process.off(name, stop);
  };
  function stop(name: keyof typeof SIGNALS): void {
    if (code !== undefined) return;
    code = SIGNALS[name];
    stopping.abort();
    session?.note("\nStopping once the calls in flight are stored. Press Ctrl-C again to give them up.");
    setTimeout(release, ECHO_MILLISECONDS).unref();
  }
  for (const name of Object.keys(SIGNALS)) process.on(name, stop);
  const own = await work(stopping.signal).finally(() => code ?? release());
  return code ?? own;
}
