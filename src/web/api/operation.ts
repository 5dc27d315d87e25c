import { z } from "zod";
import type { Scope } from "../../accounts/scopes.js";
import { screened } from "../../app/project/screen.js";
import type { Workspace } from "../../app/project/workspace.js";
import { InputError } from "../../core/errors.js";
import type { Site } from "../../server/site.js";
import { SHAPES } from "./shapes.js";

export const API_ROOT = "/api/v1";

interface Declared {
  /** Its `operationId`. */
  readonly name: string;
  /** With at most one parameter, `:id`. */
  readonly route: `${"get" | "post"} /${string}`;
  readonly summary: string;
  readonly status?: 201 | 202;
}

/** One route of the API. Its schemas check each request and reply, and make the OpenAPI document. */
export interface Operation extends Declared {
  readonly method: "get" | "post";
  readonly path: string;
  readonly scope: Scope;
  /** The query of a GET, or the body of a POST. */
  readonly input: z.ZodObject;
  readonly reply: z.ZodType;
  call(workspace: Workspace, id: string, given: unknown, site: Site): Promise<unknown>;
}

type Frozen<T> = T extends readonly (infer Item)[]
  ? readonly Frozen<Item>[]
  : T extends object
    ? { readonly [Key in keyof T]: Frozen<T[Key]> }
    : T;

interface Definition<Fields extends z.ZodRawShape, Reply extends z.ZodType> extends Declared {
  /** By default, `read`. */
  readonly scope?: Scope;
  readonly takes?: Fields;
  readonly reply: Reply;
  handle(
    workspace: Workspace,
    id: string,
    input: z.output<z.ZodObject<Fields>>,
    site: Site,
  ): Promise<Frozen<z.input<Reply>>>;
}

export function operation<Fields extends z.ZodRawShape, Reply extends z.ZodType>(
  definition: Definition<Fields, Reply>,
): Operation {
  const { takes = {} as Fields, scope = "read", handle, ...declared } = definition;
  const [method, path] = declared.route.split(" ") as [Operation["method"], string];
  const input = z.strictObject(takes);
  if (method === "post") SHAPES.add(input, { id: `${declared.name}Request` });
  if (!SHAPES.has(declared.reply)) SHAPES.add(declared.reply, { id: `${declared.name}Reply` });
  const call: Operation["call"] = async (workspace, id, given, site) => {
    const { data, error } = input.safeParse(given ?? {});
    if (data) return declared.reply.parse(await screened(workspace, await handle(workspace, id, data, site)));
    const [issue] = error?.issues ?? [];
    const what = issue?.path.length ? `"${issue.path.join(".")}"` : "The request";
    throw new InputError("invalid_request", `${what} is not valid. ${issue?.message}.`);
  };
  return { ...declared, method, path, scope, input, call };
}
