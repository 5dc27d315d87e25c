import { z } from "zod";
import { isRecord } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { fileError } from "../../io/files/file-error.js";
import { readTextFile, type SizeLimit } from "../../io/files/text-file.js";
import { parseJson, quickParse, validate } from "../../io/formats/data-file.js";
import type { Comparable } from "../score/comparison.js";

const verdict = z.enum(["pass", "fail", "unjudged", "error"], "expected pass, fail, unjudged or error");
const id = z.union([z.string(), z.number(), z.bigint()], "expected text").transform(String);

const result = z
  .object({
    id,
    question: z.string(),
    follows: id.optional().catch(undefined),
    verdict,
    checked: z.boolean("expected true or false").default(true),
    holdout: z.boolean().catch(false),
    notAsked: z.literal(true).optional().catch(undefined),
    reason: z.string().default(""),
    context: z.object({ id: z.string() }).nullable().catch(null),
    attempts: z.array(z.object({ verdict })).optional(),
  })
  .transform(({ attempts, ...rest }) => ({
    ...rest,
    attempts: (attempts ?? [rest]).map(({ verdict }) => ({ verdict, checked: rest.checked })),
  }));

const run = z.object({
  id: id.optional(),
  agent: z.string().default("unknown"),
  model: z.string().nullable().default(null),
  catalog: z.string().default("unknown"),
  catalogState: z.string().nullable().default(null),
  results: z.array(result),
});

/** A run as `--json` prints it. One that was trimmed to each result's id, question and verdict reads too. */
export function readRunFile(path: string, limit: SizeLimit): Comparable {
  // npm prints a banner before a script's output, and it ends up in a file that the output is sent to.
  const text = readTextFile(path, limit).replace(/^(\s*> .*\n)+/, (banner) => banner.replace(/.+/g, ""));
  if (text.trim() === "") throw fileError(path, null, "the file is empty.");
  const value = quickParse(path, text);
  if (!isRecord(value) || !("results" in value)) {
    const { code, problem } = fileError(path, null, "this is not a run.");
    throw new InputError(code, problem, { command: "run SUITE --report FILE.json", sentence: "Save one with {}." });
  }
  const lineAt = (at: readonly PropertyKey[]): number => parseJson(path, text).lineAt(at);
  const read = validate({ path, value, lineAt }, run, { noun: "field", known: [] });
  return { ...read, id: read.id ?? path };
}
