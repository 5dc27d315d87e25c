import { writeRequests } from "../../app/runs/requests.js";
import { InputError } from "../../core/errors.js";
import { count, list } from "../../core/prose.js";
import { shellWord } from "../../io/command.js";
import type { LastVerdict } from "../../runs/execute/selection.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export interface SelectionFlags {
  readonly db?: string;
  readonly id?: readonly string[];
  readonly tag?: readonly string[];
  readonly skipTag?: readonly string[];
  readonly verdict?: readonly LastVerdict[];
  readonly unconfirmed?: boolean;
}

/** All that `--requests` goes with. Any other flag of `run` is refused, so that none is dropped in silence. */
const SELECTION = ["db", "id", "tag", "skipTag", "verdict", "unconfirmed"] as const;

/** `run SUITE --requests FILE`. `flags` are all the others that were given. */
export async function requests(
  session: Session,
  suite: string | undefined,
  file: string,
  flags: SelectionFlags,
): Promise<number> {
  const useless = Object.keys(flags).filter((name) => !SELECTION.some((known) => known === name));
  if (useless.length > 0)
    throw new InputError(
      "usage",
      `--requests only writes the questions out: nobody is asked, and nothing is judged. Take out ${list(useless.map(flagOf))}. Gates and reports go with the later run that has --answers.`,
    );
  if (suite === undefined) throw new InputError("usage", "Name a suite: metamend run SUITE --requests FILE.");
  const written = await session.withWorkspace((workspace) =>
    writeRequests(workspace, session.path(suite), session.path(file), {
      db: flags.db,
      ids: flags.id,
      tags: flags.tag,
      skipTags: flags.skipTag,
      verdicts: flags.verdict,
      unconfirmed: flags.unconfirmed,
      onProgress: session.progress("Writing"),
      onNote: (note) => session.note(note),
    }),
  );
  // Without the same selection, the questions that were left out would count as unanswered.
  const scoring = `run ${shellWord(suite)} --answers ANSWERS.jsonl${asTyped(flags)}`;
  session.finish({ ...written, next: session.command(scoring) }, ({ path, requests: total, tokens }, layout) =>
    layout.paragraph(
      `Wrote ${count(total, "request")}, of about ${count(tokens, "token")} in all, to ${path}. Nobody was asked, and no run was stored.`,
    ),
  );
  session.next('Add each line\'s "sql", then score them', scoring);
  return EXIT.ok;
}

function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function asTyped(flags: SelectionFlags): string {
  return SELECTION.map((name) => {
    const value = flags[name];
    if (value === undefined) return "";
    return value === true ? ` ${flagOf(name)}` : ` ${flagOf(name)} ${shellWord([value].flat().join(","))}`;
  }).join("");
}
