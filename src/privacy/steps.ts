import { shorten } from "../core/prose.js";
import type { Dialect } from "../core/schema.js";
import { redact } from "../io/secrets.js";
import { type Token, tokenize } from "../sql/tokens.js";
import { MASK, maskContacts, withoutValues } from "./contents.js";
import { type KnownWords, WORD } from "./known-words.js";
import { withoutSecrets } from "./unsafe-text.js";

/** Of an output, far more than is stored. The rest is read only for the words that it has. */
const MAX_SHOWN = 10_000;

/** What an agent did on its way, as far as it can hold a value. */
export interface StepTexts {
  readonly tool: string;
  readonly sql?: string | undefined;
  readonly input?: string | undefined;
  readonly output?: string | undefined;
  readonly error?: string | undefined;
  /** It is a call to the catalog, whose `output` is Metamend's own. */
  readonly recorded?: true | undefined;
}

/** Which parts of a query that another program ran may be personal. */
export interface Exposure {
  /** Any column of its result. */
  readonly result: boolean;
  /** Anything that it reads, which an error may quote. */
  readonly read: boolean;
  /** Those that it compares with such a column. */
  readonly constants: readonly string[] | "all";
}

export const EXPOSED: Exposure = { result: true, read: true, constants: "all" };
const UNEXPOSED: Exposure = { result: false, read: false, constants: [] };

export interface StepScreen {
  readonly question: string;
  readonly dialect: Dialect;
  readonly known: KnownWords;
  /** For each step that has a query. */
  readonly exposures: readonly (Exposure | undefined)[];
}

/**
 * A step's output is the agent's own text, in which columns cannot be told apart, so it is shown or withheld whole.
 * What an agent has read it may write into any later step, so those are screened for it too.
 */
export function maskSteps<S extends StepTexts>(steps: readonly S[], screen: StepScreen): S[] {
  const { question, known, exposures } = screen;
  const all = steps.map((step, i) => ({ step, exposure: exposures[i] ?? (step.recorded ? UNEXPOSED : EXPOSED) }));
  const withheld = new Set(all.flatMap(({ step, exposure }) => (exposure.result ? tellingWords(step.output) : [])));
  // A query that returns its own constant shows nothing about where that came from.
  const open = all.flatMap(({ step, exposure }) => {
    const own = new Set(tellingWords(step.sql));
    return exposure.result || withheld.size === 0 ? [] : tellingWords(step.output).filter((word) => !own.has(word));
  });
  for (const word of [...open, ...tellingWords(question)]) withheld.delete(word);
  const wasRead = (text: string): boolean =>
    tellingWords(text).some((word) => withheld.has(word) && known.mask(word, "") !== word);
  const hasReadNothing = all.every(({ exposure }) => !exposure.result);
  const prose = (text: string): string => known.mask(scrub(text), question, hasReadNothing);

  return all.map(({ step, exposure }) => {
    const { tool, sql, input, output, error, recorded } = step;
    const query = sql === undefined ? undefined : maskQuery(sql, exposure, { ...screen, wasRead, prose });
    const hidden = new Set(query?.masked.flatMap(tellingWords));
    const withoutConstants = (text: string): string =>
      (query?.masked ?? [])
        .reduce((safe, value) => safe.replaceAll(value, MASK), scrub(text))
        .replace(WORD, (word) => (hidden.has(word.toLowerCase()) && word !== "masked" ? MASK : word));
    const ofError = (text: string): string =>
      exposure.read ? known.mask(withoutValues(scrub(text)), sql ?? "") : withoutConstants(text);
    return {
      ...step,
      tool: scrub(tool).replace(/(?<=\s).*/s, prose),
      ...(query && { sql: query.sql }),
      ...(input && { input: prose(input) }),
      ...(output && !recorded && { output: exposure.result ? MASK : withoutConstants(shorten(output, MAX_SHOWN)) }),
      ...(error && { error: recorded ? prose(error) : ofError(error) }),
    };
  });
}

/** In lower case. A short number is as likely a limit or a year. */
function tellingWords(text = ""): string[] {
  const all =
    text
      .replace(/\\[nrt]/g, " ")
      .toLowerCase()
      .match(WORD) ?? [];
  return all.filter((word) => word.length > (/^\d+$/.test(word) ? 4 : 2));
}

function scrub(text: string): string {
  return maskContacts(withoutSecrets(redact(text, {})));
}

/** It stays a query that can be read, so that a column which becomes personal later is still found in it. */
function maskQuery(
  sql: string,
  { constants }: Exposure,
  screen: StepScreen & { wasRead(text: string): boolean; prose(text: string): string },
): { sql: string; masked: string[] } {
  const { dialect, known, question, wasRead, prose } = screen;
  const masked: string[] = [];
  const shown = ({ kind, value, start, end }: Token): string => {
    const [text, bare] = [sql.slice(start, end), value.replace(/^%|%$/g, "")];
    const isUnknown = (): boolean => known.mask(bare, question) !== bare;
    // An alias may be named after a value, as when a query has a column for each person.
    if (kind === "word") return value.includes("_") && value.split("_").every(wasRead) ? "masked" : text;
    if (kind === "symbol" || bare === "") return text;
    const isPersonal = constants === "all" ? isUnknown() : constants.includes(value);
    if (!isPersonal && !wasRead(bare) && scrub(bare) === bare) return text;
    if (bare.length > 2 && bare !== MASK) masked.push(bare);
    return kind === "quoted" ? `${text.at(0)}masked${text.at(-1)}` : `'${MASK}'`;
  };
  // Between two tokens there are only spaces and comments.
  const between = (from: number, to?: number): string => sql.slice(from, to).replace(/\S.*/s, prose);
  const tokens = tokenize(sql, dialect);
  const parts = tokens.map((token, i) => between(tokens[i - 1]?.end ?? 0, token.start) + shown(token));
  return { sql: parts.join("") + between(tokens.at(-1)?.end ?? 0), masked };
}
