import type { Log } from "../server/log.js";
import type { Site } from "../server/site.js";
import type { Cookies } from "./cookies.js";

/** What a server's requests share. */
export interface Serving {
  readonly site: Site;
  readonly cookies: Cookies;
  readonly signUpIsOpen: boolean;
  readonly log: Log;
  /** Aborted once the server is closing. */
  readonly closing: AbortSignal;
}
