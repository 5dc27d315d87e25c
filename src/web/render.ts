import { sep } from "node:path";
import type { Visitor } from "../accounts/sessions.js";
import { PROJECT_WORKSPACE } from "../app/project/workspace.js";
import { type Step, withStep } from "../core/errors.js";
import { StoredJobs } from "../jobs/stored-jobs.js";
import { draftText } from "../proposals/memory.js";
import { StoredProposals } from "../proposals/stored-proposals.js";
import { renderView } from "../reports/pages/templates.js";
import type { Form } from "../server/connections/connections.js";
import type { Site } from "../server/site.js";
import type { Task } from "../server/worker/tasks.js";
import type { Kind } from "../server/workspaces.js";
import { questionPath, tablePath, withQuery } from "./paths.js";
import type { View } from "./route.js";
import { jobTitle } from "./routes/jobs.js";

export interface Frame {
  readonly site: Site;
  readonly visitor: Visitor | undefined;
  readonly csrf: string;
  readonly path: string;
  readonly query: Form;
}

export async function renderPage(
  { view, title, data, values = {}, errors = {} }: View,
  { site, visitor, csrf, path, query }: Frame,
): Promise<string> {
  const store = visitor && site.store(visitor.membership.workspace);
  const audience = store?.workspaceId === PROJECT_WORKSPACE ? "operator" : "member";
  const locals = {
    draftText,
    jobTitle,
    noWarehouse: false,
    ...data,
    view,
    title,
    values,
    errors,
    csrf,
    path,
    query,
    visitor,
    /** The name of the account with this email. The operator's email is their id. */
    nameOf: (email: string): string => site.actorOf({ id: email, email }),
    isOwner: visitor?.membership.role === "owner",
    audience,
    inSample: visitor?.membership.sample ?? false,
    /** The visitor's own workspace, or their sample, if they have it yet. */
    owned: (kind: Kind) =>
      visitor?.memberships.find(({ role, sample }) => role === "owner" && sample === (kind === "sample")),
    waiting: store ? await new StoredProposals(store).countOpen() : 0,
    working: store ? await new StoredJobs<Task>(store).unfinished() : [],
    /** This page, with some of its query changed. */
    here: (changes: Form): string => withQuery(path, { ...query, page: undefined, job: undefined, ...changes }),
    withQuery,
    questionPath,
    tablePath,
    /** For a text that may be a person's own. */
    withoutPaths: (text: string): string => withoutPaths(text, site),
    /** A message, with its next step as this visitor can take it. */
    plain(message: string, step?: Step): string {
      const told = withoutPaths(withStep(message, step, audience), site);
      if (visitor?.membership.role !== "reviewer") return told;
      return forReviewer(told, visitor.membership.owner, audience === "operator" && Boolean(step?.operator));
    },
  };
  return renderView("layout", locals);
}

/**
 * A reviewer cannot change the setup, so such advice is theirs to pass on. Much of it was stored as text, before
 * anyone knew who would read it, and is known by the place that it names.
 */
export function forReviewer(told: string, owner: string, isSetup = false): string {
  const ask = `Ask ${owner.includes("@") ? `${owner}, the workspace's owner,` : "the workspace's owner"} to do that.`;
  if (told.endsWith(ask) || !(isSetup || / under Settings|metamend\.yaml/.test(told))) return told;
  return `${told.replaceAll(" under Settings", "")} ${ask}`;
}

/** A page shows none of the server's paths. */
function withoutPaths(message: string, { project }: Site): string {
  return message
    .replaceAll(project.place.dir + sep, "")
    .replace(/\.metamend[\\/]workspaces[\\/][\w-]+[\\/](uploads[\\/][\w-]+[\\/]?)?/g, "");
}
