import { OutageError } from "../../core/errors.js";

const MAX_REPLY_MEGABYTES = 16;

/** The most that is read of one reply, from a server or a command. */
export const MAX_REPLY_BYTES = MAX_REPLY_MEGABYTES * 2 ** 20;

/** It says nothing of the next reply, and another try would only bring the same. */
export class OversizedReply extends OutageError {
  constructor(limit = `${MAX_REPLY_MEGABYTES} MB`, what = "The reply") {
    super("reply_too_large", `${what} is longer than ${limit}, and was not used.`);
  }
}
