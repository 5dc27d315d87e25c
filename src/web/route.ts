import type { Role } from "../accounts/members.js";
import type { Visitor } from "../accounts/sessions.js";
import type { Workspace } from "../app/project/workspace.js";
import { FieldError } from "../core/errors.js";
import type { Form } from "../server/connections/connections.js";
import type { Site } from "../server/site.js";
import { enqueue, type Task } from "../server/worker/tasks.js";
import type { Upload } from "./uploads.js";

/** One request, as a route sees it. */
export interface Visit {
  readonly site: Site;
  readonly visitor: Visitor | undefined;
  /** The session's token, or the empty string. */
  readonly token: string;
  readonly params: Readonly<Record<string, string>>;
  readonly query: Form;
  readonly form: Form;
  readonly upload: Upload | undefined;
  /** The number of the page of a list. */
  readonly page: number;
  /** The server's address as this browser should write it. */
  readonly origin: string;
  readonly signUpIsOpen: boolean;
}

/** A signed-in request. Whatever a route reads goes through `workspace`, and so cannot be another's. */
export interface MemberVisit extends Visit {
  readonly visitor: Visitor;
  readonly workspace: Workspace;
}

export interface View {
  readonly view: string;
  readonly title: string;
  readonly data?: object;
  readonly status?: number;
  /** What was typed, and what is wrong with it, by field. */
  readonly values?: Form;
  readonly errors?: Form;
}

export type Reply =
  | View
  | { readonly redirect: string; readonly session?: string | null }
  | { readonly download: string; readonly name: string }
  /** Server-sent events: polled until it gives a last one. */
  | { readonly events: () => Promise<{ readonly last: boolean }> };

export type Route = { readonly method: "get" | "post"; readonly path: string } & (
  | { readonly access: "anyone"; readonly handle: (visit: Visit) => Promise<Reply> }
  | {
      readonly access: Role;
      /** The limit that its files count against. Only a route with one takes files. */
      readonly takes?: "suiteMegabytes" | "importMegabytes";
      readonly handle: (visit: MemberVisit) => Promise<Reply>;
    }
);

/** Queues the work, and sends the browser to watch it. Files that came with the form are kept for it. */
export async function startJob({ site, workspace: { store, place }, upload }: MemberVisit, task: Task): Promise<Reply> {
  if (upload) await site.share(store.workspaceId, upload.path);
  const id = await enqueue(store, place.actor, task);
  if (upload) upload.keep = true;
  return { redirect: `/jobs/${id}` };
}

/** Does what a form asks. Where a field is wrong, shows the form again with what was typed. */
export async function submit(
  { form }: Visit,
  again: () => Promise<View> | View,
  work: () => Promise<Reply>,
): Promise<Reply> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    const view = await again();
    return { ...view, status: 422, values: { ...view.values, ...form }, errors: { [error.field]: error.message } };
  }
}

export function required(form: Form, field: string, message: string): string {
  const value = form[field]?.trim();
  if (!value) throw new FieldError(field, message);
  return value;
}
