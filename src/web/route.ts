import type { Role } from "../accounts/members.js";
import type { Visitor } from "../accounts/sessions.js";
import type { Workspace } from "../app/project/workspace.js";
import { FieldError } from "../core/errors.js";
import type { Page } from "../core/page.js";
import type { Form } from "../server/connections/connections.js";
import type { Site } from "../server/site.js";
import { enqueue, type Task } from "../server/worker/tasks.js";
import { ChangedError } from "../store/revision.js";
import { revisionField, type Typed, typedText } from "./forms/fields.js";
import type { Upload } from "./uploads.js";

/** One request, as a route sees it. */
export interface Visit {
  readonly site: Site;
  readonly visitor: Visitor | undefined;
  /** The session's token, or the empty string. */
  readonly token: string;
  readonly params: Form;
  readonly query: Form;
  readonly form: Form;
  readonly upload: Upload | undefined;
  /** The number of the page of a list. */
  readonly page: number;
  /** The server's address as this browser should write it. */
  readonly origin: string;
  readonly signUpIsOpen: boolean;
}

/** A signed-in request that opens no workspace, so that someone whose workspace is broken can still leave it. */
export interface AccountVisit extends Visit {
  readonly visitor: Visitor;
}

/** Whatever a route reads goes through `workspace`, and so cannot be another's. */
export interface MemberVisit extends AccountVisit {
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
  /** What a refused form held. Any of it that the page no longer has a field for is shown above the page. */
  readonly sent?: readonly Typed[];
}

export type Reply =
  | View
  | { readonly redirect: string; readonly session?: string | null }
  | { readonly download: string; readonly name: string }
  /** Server-sent events: polled until it gives a last one. */
  | { readonly events: () => Promise<{ readonly last: boolean }> };

type Access = "anyone" | "account" | Role;
type VisitOf<A extends Access> = A extends Role ? MemberVisit : A extends "account" ? AccountVisit : Visit;
type Handler<A extends Access, R = Reply> = (visit: VisitOf<A>) => Promise<R> | R;

interface RouteFor<A extends Access> {
  readonly method: "get" | "post";
  readonly path: string;
  readonly access: A;
  /** The limit that its files count against. Only a route with one takes files. */
  readonly takes?: "suiteMegabytes" | "importMegabytes" | "logMegabytes";
  readonly handle: Handler<A>;
}

export type Route = RouteFor<"anyone"> | RouteFor<"account"> | RouteFor<Role>;

export function get<A extends Access>(path: string, access: A, handle: Handler<A>): RouteFor<A> {
  return { method: "get", path, access, handle };
}

export function post<A extends Access>(path: string, access: A, handle: Handler<A>): RouteFor<A> {
  return { ...get(path, access, handle), method: "post" };
}

/** A post whose form is on the page `again`, which is shown once more where a field is wrong. */
export function postForm<A extends Access>(path: string, access: A, again: Handler<A, View>, handle: Handler<A>) {
  return post(path, access, (visit) => submit(visit, again, handle));
}

/** Queues the work, and sends the browser to watch it. Files that came with the form are kept for it. */
export async function startJob({ site, workspace: { store, place }, upload }: MemberVisit, task: Task): Promise<Reply> {
  if (upload) await site.share(store.workspaceId, upload.path);
  const id = await enqueue(store, place.actor, task);
  if (upload) upload.keep = true;
  return { redirect: `/jobs/${id}` };
}

/** Does what a form asks. Where a field is wrong, shows the form again with what was typed. */
export async function submit<V extends Visit>(
  visit: V,
  again: (visit: V) => Promise<View> | View,
  work: (visit: V) => Promise<Reply> | Reply,
): Promise<Reply> {
  try {
    return await work(visit);
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    const view = await again(visit);
    const isLate = error instanceof ChangedError;
    const field = isLate ? revisionField(visit.form) : error.field;
    // A form keeps the revision that it began with, until its sender has been told of the newer one.
    const values = { ...view.values, ...visit.form, ...(isLate && { [field]: error.revision }) };
    return { sent: typedText(visit.form), ...view, status: 422, values, errors: { [field]: error.problem } };
  }
}

export function required(form: Form, field: string, message: string): string {
  const value = form[field]?.trim();
  if (!value) throw new FieldError(field, message);
  return value;
}

/** A typed number from 1 to `most`. Anything else counts as the nearest of those. */
export function upTo(most: number, typed: string | undefined): number {
  return Math.min(Math.max(Number.parseInt(typed ?? "", 10) || 1, 1), most);
}

/** The same page of a list, with each item changed in turn. */
export async function each<From, To>(page: Page<From>, change: (item: From) => To | Promise<To>): Promise<Page<To>> {
  const items: To[] = [];
  for (const item of page.items) items.push(await change(item));
  return { ...page, items };
}
