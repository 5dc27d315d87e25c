/** Where several apply, bad input comes before an outage, and an outage before a failure. */
export const EXIT = { ok: 0, failed: 1, badInput: 2, outage: 3 } as const;
