import { OutageError } from "../core/errors.js";
import type { Usage } from "../core/usage.js";
import type { Model, ModelRequest } from "./model.js";

export type Consulted<T> = { readonly usage: Usage } & (
  | { readonly value: T; readonly problem: null }
  | { readonly value: null; readonly problem: string }
);

/** For work that stands without a model. Its failure is a result to show, and what it cost is kept. */
export async function consult<T>(model: Model, request: ModelRequest<T>): Promise<Consulted<T>> {
  try {
    const { value, usage } = await model.ask(request);
    return { value, problem: null, usage };
  } catch (error) {
    if (!(error instanceof OutageError)) throw error;
    return { value: null, problem: error.message, usage: error.usage };
  }
}
