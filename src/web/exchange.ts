import type { Request } from "express";
import { findVisitor, switchWorkspace, type Visitor } from "../accounts/sessions.js";
import type { Form } from "../server/connections/connections.js";
import { LOGS, UPLOADS } from "../server/site.js";
import type { Answer } from "./answer.js";
import { isCrossSite } from "./cookies.js";
import { fieldsBesideFiles, textFields } from "./forms/fields.js";
import { issueFormToken, readFormToken, type Shown } from "./forms/form-token.js";
import { leftOff } from "./forms/left-off.js";
import { keptOf } from "./forms/refusal.js";
import { namingWorkspace, ownPath } from "./links.js";
import { problemOf } from "./problem.js";
import { renderPage } from "./render.js";
import type { Route, View } from "./route.js";
import type { Serving } from "./serving.js";
import { Upload } from "./uploads.js";

const MAX_ADDRESS = 1000;

/** What is known of one request so far, so that a failure at any point is told with all that there is. */
export class Exchange {
  readonly session: string;
  readonly origin: string;
  readonly query: Form;
  /** A form that another site sent is not read at all. */
  readonly foreign: boolean;
  visitor: Visitor | undefined;
  form: Form = {};
  upload: Upload | undefined;
  #unread: boolean;

  constructor(
    readonly serving: Serving,
    readonly request: Request,
    readonly browser: string,
  ) {
    this.session = serving.cookies.session(request);
    this.origin = serving.site.settings.server.url ?? `http://${request.get("host")}`;
    this.query = textFields(request.query);
    this.foreign = isCrossSite(request, this.origin);
    this.#unread = request.method === "POST" && !this.foreign;
  }

  /** What the form's token says. */
  get shown(): (Shown & { readonly sound: boolean }) | undefined {
    return readFormToken(this.serving.site.vault, this.browser, this.form._csrf);
  }

  async identify(): Promise<void> {
    this.visitor = this.session ? await findVisitor(this.serving.site.db, this.session) : undefined;
  }

  /** Files are saved only for someone who is signed in, and only where the route `takes` them. */
  async readForm(takes?: Route["takes"]): Promise<void> {
    const { request, visitor, serving } = this;
    if (!this.#unread) return;
    this.#unread = false;
    if (!request.is("multipart")) this.form = textFields(request.body);
    else if (!visitor || !takes) this.form = await fieldsBesideFiles(request);
    else {
      this.upload = new Upload(
        serving.site.folder(visitor.membership.workspace),
        takes === "logMegabytes" ? LOGS : UPLOADS,
      );
      this.form = await this.upload.receive(request, serving.site.settings.limits[takes]);
    }
  }

  /** Goes on in this workspace of the visitor's. Says whether it is one. */
  async enter(workspace: string | undefined): Promise<boolean> {
    const { visitor, serving, request } = this;
    const membership = visitor?.memberships.find((own) => own.workspace === workspace);
    if (!visitor || !membership) return false;
    if (membership === visitor.membership) return true;
    this.upload?.moveTo(serving.site.folder(membership.workspace));
    this.visitor = { ...visitor, membership };
    // The session follows the pages that are opened, and not a stream that some other tab keeps up.
    if (request.accepts("html"))
      await switchWorkspace(serving.site.db, this.session, visitor.account, membership.workspace);
    return true;
  }

  /** The page that is asked for, or the one that the form was on. */
  get page(): string | undefined {
    const { method, originalUrl, path } = this.request;
    if (method === "POST") return ownPath(this.shown?.page);
    return ownPath(originalUrl.length > MAX_ADDRESS ? path : originalUrl);
  }

  newFormToken(): string {
    const { visitor, serving, browser, page = "/" } = this;
    const to = { account: visitor?.account.id, workspace: visitor?.membership.workspace, page };
    return issueFormToken(serving.site.vault, browser, to);
  }

  /** A route's own page of a problem keeps what was typed, as any other does. */
  async render(view: View, code = "", withStore = true): Promise<Answer> {
    const { serving, request, query } = this;
    const [csrf, status, visitor] = [this.newFormToken(), view.status ?? 200, withStore ? this.visitor : undefined];
    const refused = view.view === "problem" && request.method === "POST";
    const data = { ...view.data, kept: refused ? this.#kept(code, status, csrf) : undefined };
    const frame = { site: serving.site, visitor, csrf, path: request.path, query };
    const first = await renderPage({ ...view, data }, frame);
    const unsaved = leftOff(view, first);
    const html = unsaved ? await renderPage({ ...view, data: { ...data, unsaved } }, frame) : first;
    return { html: visitor ? namingWorkspace(html, visitor) : html, status, formToken: csrf };
  }

  /** Where the store is down, it says so with no help from it. */
  async problem(error: unknown): Promise<Answer> {
    await this.readForm();
    const { status, title, code, problem, step } = problemOf(error, this.serving);
    const view = { view: "problem", status, title, data: { message: problem, step } };
    return this.render(view, code).catch(() => this.render(view, code, false));
  }

  #kept(code: string, status: number, fresh: string) {
    const { form, shown, visitor, page, request } = this;
    const inPlace =
      visitor && shown?.account === visitor.account.id && shown.workspace === visitor.membership.workspace;
    const token = code === "form_expired" ? (inPlace ? fresh : undefined) : form._csrf;
    const action = request.originalUrl;
    return keptOf({ form, action, page, token: request.is("multipart") ? undefined : token }, code, status);
  }
}
