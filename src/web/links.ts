import type { Membership } from "../accounts/members.js";
import type { Visitor } from "../accounts/sessions.js";
import { InputError } from "../core/errors.js";
import type { Form } from "../server/connections/connections.js";
import type { Site } from "../server/site.js";

// A link opens in the workspace that it belongs to: the one that has its id, or else the one that it names.

const TABLES = {
  p: "proposals",
  run: "runs",
  s: "suites",
  j: "jobs",
  n: "incidents",
  i: "impacts",
  m: "memory",
  sc: "schedules",
} as const;
const PREFIXES = Object.keys(TABLES) as (keyof typeof TABLES)[];

export function isId(text: string): boolean {
  return /^[a-z]+-[0-9a-f]{10}$/.test(text);
}

function tableOf(id: string) {
  const prefix = isId(id) ? PREFIXES.find((own) => id.startsWith(`${own}-`)) : undefined;
  return prefix && TABLES[prefix];
}

/** Only a path on this server, which `//host` and `/\host` are not. */
export function ownPath(given: string | undefined): string | undefined {
  return /^\/(?![/\\])[\x21-\x7e]*$/.test(given ?? "") ? given : undefined;
}

export function noSuchPage(): InputError {
  return new InputError("page_not_found", "There is no page at this address.");
}

/** It looks only in the visitor's own workspaces, so another's id is told from an unknown one by nothing. */
export async function linkedWorkspace({ db }: Site, visitor: Visitor, params: Form, query: Form): Promise<Membership> {
  const { memberships } = visitor;
  const own = memberships.map(({ workspace }) => workspace);
  const among = (id: string | undefined) => memberships.find(({ workspace }) => workspace === id);
  const ids = [...Object.values(params), ...(query.workspace ? [] : Object.values(query))];
  for (const id of own.length > 1 ? ids : []) {
    const table = tableOf(id ?? "");
    if (!id || !table) continue;
    const holder = db.selectFrom(table).select("workspace_id").where("workspace_id", "in", own).where("id", "=", id);
    const found = among((await holder.executeTakeFirst())?.workspace_id);
    if (found) return found;
  }
  const named = query.workspace ? among(query.workspace) : visitor.membership;
  if (!named) throw noSuchPage();
  return named;
}

/**
 * Names the workspace in each link and search form of a page that has no id to tell it by. They then hold in a tab that
 * is left open, and for a colleague. Users' text is escaped by now, so each match is a template's own markup.
 */
export function namingWorkspace(html: string, { membership, memberships }: Visitor): string {
  if (memberships.length === 1 && !membership.shared) return html;
  const { workspace } = membership;
  const told = (path: string): boolean => path.startsWith("/api/") || path.split("/").some(tableOf);
  return html
    .replace(
      /(<a\b[^>]* href=")(\/(?!\/)[^"?#]*)(\?[^"#]*)?/g,
      (link, start: string, path: string, query: string | undefined) =>
        told(path) || /[?;]workspace=/.test(query ?? "")
          ? link
          : `${start}${path}${query ? `${query}&amp;` : "?"}workspace=${workspace}`,
    )
    .replace(/<form\b(?![^>]* method="post")[^>]* action="(\/[^"]*)"[^>]*>/g, (form, path: string) =>
      told(path) ? form : `${form}<input type="hidden" name="workspace" value="${workspace}">`,
    );
}
