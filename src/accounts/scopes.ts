/** What a token for the API may do. Every token may `read`. Only an owner's may `run`. */
export const SCOPES = ["read", "run", "decide"] as const;
export type Scope = (typeof SCOPES)[number];
