import { z } from "zod";
import type { Scope } from "../../accounts/scopes.js";
import type { Workspace } from "../../app/project/workspace.js";
import { InputError } from "../../core/errors.js";

export const API_ROOT = "/api/v1";

interface Declared {
  /** Its `operationId`. */
  readonly name: string;
  readonly method: "get" | "post";
  /** With at most one parameter, `:id`. */
  readonly path: string;
  readonly summary: string;
  readonly scope: Scope;
  readonly status?: 201 | 202;
}

/** One route of the API. Its schemas check each request and reply, and make the OpenAPI document. */
export interface Operation extends Declared {
  /** The query of a GET, or the body of a POST. */
  readonly input: z.ZodObject;
  readonly reply: z.ZodType;
  call(workspace: Workspace, id: string, given: unknown): Promise<unknown>;
}

type Frozen<T> = T extends readonly (infer Item)[]
  ? readonly Frozen<Item>[]
  : T extends object
    ? { readonly [Key in keyof T]: Frozen<T[Key]> }
    : T;

export function operation<Fields extends z.ZodRawShape, Reply extends z.ZodType>(
  { takes, ...declared }: Declared & { readonly takes: Fields; readonly reply: Reply },
  handle: (workspace: Workspace, id: string, input: z.output<z.ZodObject<Fields>>) => Promise<Frozen<z.input<Reply>>>,
): Operation {
  const input = z.strictObject(takes);
  return {
    ...declared,
    input,
    async call(workspace, id, given) {
      const { data, error } = input.safeParse(given ?? {});
      if (data) return declared.reply.parse(await handle(workspace, id, data));
      const [issue] = error?.issues ?? [];
      throw new InputError(
        "invalid_request",
        `${issue?.path.length ? `"${issue.path.join(".")}"` : "The request"} is not valid. ${issue?.message}.`,
      );
    },
  };
}
