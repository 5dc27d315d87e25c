/** Enough to make the same agent again, for a proof or to resume a run. It holds no secret. */
export type AgentSource =
  /** The model agent, or the baseline agent for `none`. */
  | { readonly kind: "model"; readonly model: string }
  /** `saved`: it was the settings' agent, and is called only while it still is. */
  | { readonly kind: "command"; readonly command: string; readonly saved?: true }
  /** `${NAME}` in the URL is not yet expanded. `template` is a fingerprint of the settings' request and reply paths. */
  | { readonly kind: "http"; readonly url: string; readonly saved?: true; readonly template?: string }
  /** Only a program that lends the function again can call it. */
  | { readonly kind: "function"; readonly name: string }
  | { readonly kind: "answers"; readonly path: string };
