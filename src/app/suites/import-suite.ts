import { extractSql } from "../../agent/extract-sql.js";
import { InputError } from "../../core/errors.js";
import { count, list } from "../../core/prose.js";
import { tooManyItems } from "../../io/formats/bounds.js";
import { hideSecrets } from "../../io/secrets.js";
import { threaded } from "../../suites/conversations/threads.js";
import { distil } from "../../suites/import/distil.js";
import { chooseFields } from "../../suites/import/field-names.js";
import { readLogs } from "../../suites/import/read-log.js";
import type { Sighting } from "../../suites/import/sighting.js";
import { isSqlText } from "../../suites/sql-text.js";
import { questionLimit } from "../../suites/suite-file.js";
import { extendSuite } from "../../suites/write-suite.js";
import { guard } from "../../warehouse/guard.js";
import { openPrivacy } from "../project/open-privacy.js";
import { Outputs } from "../project/outputs.js";
import { importLimit } from "../project/settings.js";
import type { Workspace } from "../project/workspace.js";
import { suiteToExtend } from "./load-suite.js";

export interface ImportOptions {
  readonly out: string;
  readonly savedQueries?: boolean | undefined;
  readonly field?: readonly string[] | undefined;
  readonly trustFeedback?: boolean | undefined;
}

export interface ImportedSuite {
  readonly path: string;
  /** The records and saved queries that had a question. */
  readonly read: number;
  readonly added: readonly { readonly id: string; readonly question: string; readonly unconfirmed: string | null }[];
  /** Those of them that need no confirming, and that runs leave out until an earlier turn is confirmed. */
  readonly waiting: number;
  /** Questions that the suite already had. */
  readonly known: number;
  readonly notes: readonly string[];
}

/** Adds to the suite, and never changes what is in it. */
export async function importSuite(
  workspace: Workspace,
  logs: readonly string[],
  options: ImportOptions,
): Promise<ImportedSuite> {
  const { settings, place, dialect } = workspace;
  const { out: path, trustFeedback = false } = options;
  if (logs.length === 0 && !options.savedQueries) throw new InputError("usage", "Name a log, or give --saved-queries.");
  if (!/\.ya?ml$/i.test(path)) throw new InputError("usage", "--out takes a .yaml file.");
  // What is there is read as a suite below, and only added to.
  const output = { path, kind: { name: "a suite", mayReplace: () => true } };
  const outputs = new Outputs(workspace, logs);
  outputs.check([output]);
  const fields = chooseFields(options.field ?? []);
  const limits = { size: importLimit(settings), questions: settings.limits.suiteQuestions };
  const { sightings, read, notes } = await readLogs(logs, fields, limits);
  const all = sightings.concat(options.savedQueries ? await savedQueries(workspace.catalog, notes) : []);

  const queryIn = (text: string): string | undefined =>
    [text.includes("```") ? undefined : text, extractSql(text, dialect)].find(
      (sql) => sql !== undefined && !guard(sql, dialect),
    );
  // A suite goes into git, and its questions go to a model.
  const privacy = await openPrivacy(workspace, await workspace.catalog.read());
  const masked = (text: string, queries: readonly string[] = []): string =>
    hideSecrets(privacy.maskText(text, queries), place.env);
  const isPrivate = ({ question, clarification, sql, correction }: Sighting): boolean => {
    const text = [question, clarification, sql, correction].join("\n");
    const queries = [sql, correction].flatMap((given) => (given && queryIn(given)) || []);
    return masked(text, queries) !== text;
  };
  const withheld = new Set(all.filter(isPrivate));
  if (withheld.size > 0) {
    const where = list([...withheld].slice(0, 3).map(({ from }) => from));
    notes.push(`Left out ${count(withheld.size, "record")} with a personal or secret value, such as ${where}.`);
  }

  const { text, existing } = await suiteToExtend(workspace, path);
  const isLeftOut = (item: Sighting | undefined): boolean =>
    item !== undefined && (withheld.has(item) || isLeftOut(item.before));
  const kept = all.filter((item) => !isLeftOut(item));
  const stranded = all.length - kept.length - withheld.size;
  if (stranded > 0) notes.push(`Left out ${count(stranded, "later turn")} of the same conversations too.`);
  const keepsTag = (tag: string): boolean => masked(tag) === tag;
  const { added, known, corrected } = distil(kept, existing, { dialect, queryIn, keepsTag, trustFeedback });
  if (existing.length + added.length > limits.questions)
    throw tooManyItems(path, questionLimit(limits.questions, "the suite would have"));
  for (const { id, from } of corrected)
    notes.push(`${from} corrects "${id}", which the suite has with another query. It was left as it is.`);
  if (added.length > 0) outputs.write([{ ...output, content: extendSuite(text, added) }]);
  const asRun = threaded([...existing, ...added]).slice(existing.length);
  return {
    path,
    read: read + all.length - sightings.length,
    added: added.map(({ id, question, unconfirmed }) => ({ id, question, unconfirmed })),
    waiting: asRun.filter(({ unconfirmed }, i) => unconfirmed && !added[i]?.unconfirmed).length,
    known,
    notes,
  };
}

async function savedQueries(catalog: Workspace["catalog"], notes: string[]): Promise<Sighting[]> {
  const all = await catalog.savedQueries();
  const titled = all.filter(({ name, description }) => (name || description) && !isSqlText(name || description));
  if (all.length === 0) notes.push("The catalog has no saved queries.");
  if (titled.length < all.length)
    notes.push(`Passed over ${count(all.length - titled.length, "saved query", "saved queries")} with no title.`);
  return titled.map(({ table, name, description, sql }) => ({
    from: `a saved query on ${table}`,
    question: description.endsWith("?") || !name ? description : name,
    sql,
    feedback: "saved",
    correction: null,
    time: null,
    tags: [],
  }));
}
