import { existsSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import type { TraceLimits } from "../../catalog/lineage/trace.js";
import { isRecord } from "../../core/collections.js";
import { InputError, raiseLimit } from "../../core/errors.js";
import type { Environment } from "../../io/command.js";
import { fileError } from "../../io/files/file-error.js";
import { readTextFile, type SizeLimit } from "../../io/files/text-file.js";
import { type DataPath, parseYaml, validate } from "../../io/formats/data-file.js";
import { PASSWORD_VARIABLE, SavedPassword } from "./saved-password.js";
import { known, settingsSchema } from "./settings-schema.js";

export const SETTINGS_FILE = "metamend.yaml";
export const STATE_FOLDER = ".metamend";
const DATAHUB_HOPS = 3;

export type Settings = z.infer<typeof settingsSchema>;

/** The defaults, with these on top. */
export function defaultSettings(given: object = {}): Settings {
  return settingsSchema.parse(given);
}

export function importLimit({ limits }: Settings): SizeLimit {
  return { megabytes: limits.importMegabytes, advice: raiseLimit("importMegabytes", "Split it") };
}

/** Lineage is followed to its end, but for DataHub's, where each step is a call. */
export function traceLimits({ impact, datahub, limits }: Settings, hops = impact.hops): TraceLimits {
  return { hops: hops ?? (datahub ? DATAHUB_HOPS : Infinity), assets: limits.impactAssets };
}

export function logLimit({ limits }: Settings): SizeLimit {
  return { megabytes: limits.logMegabytes, advice: raiseLimit("logMegabytes", "Export fewer days") };
}

/** Holds what `init` took out of a URL. The environment comes first, so that CI needs no such file. */
export function secretsFile(dir: string): string {
  return join(dir, STATE_FOLDER, "secrets.yaml");
}

export function loadSettings(dir: string, given: Environment): Settings {
  const saved = new SavedPassword(secretsFile(dir), dir);
  const { [PASSWORD_VARIABLE]: password, ...others } = saved.read();
  const env: Environment = { ...others, ...given };
  const path = join(dir, SETTINGS_FILE);
  if (!existsSync(path)) {
    const step = {
      command: "init --warehouse SOURCE",
      sentence: "Start a project with {}, or name its folder with -C.",
    };
    throw new InputError("no_project", `There is no ${SETTINGS_FILE} in ${dir}.`, step);
  }
  const file = parseYaml(path, readTextFile(path));
  const prepare = (value: unknown, at: DataPath): unknown => {
    // The agent's settings are expanded when it is called, and a command by its own shell. That keeps
    // secrets out of the store, where a run records how to reach its agent again.
    if (typeof value === "string" && at[0] !== "agent" && !value.startsWith("command:")) {
      const fail = (problem: string): Error => fileError(path, file.lineAt(at), problem, "missing_variable");
      const needsSaved = at[0] === "warehouse" && value.includes(`\${${PASSWORD_VARIABLE}}`);
      if (!needsSaved || env[PASSWORD_VARIABLE] !== undefined) return expand(value, env, fail);
      const warehouse = expand(value, { ...env, [PASSWORD_VARIABLE]: password }, fail);
      saved.holdTo(warehouse);
      return warehouse;
    }
    if (Array.isArray(value)) return value.map((item, i) => prepare(item, [...at, i]));
    if (!isRecord(value)) return value ?? undefined;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, prepare(item, [...at, key])]));
  };
  return validate({ ...file, value: prepare(file.value, []) ?? {} }, settingsSchema, { noun: "setting", known });
}

/** Replaces each `${NAME}`. `$${` is a plain `${`. */
export function expand(text: string, env: Environment, fail: (problem: string) => Error): string {
  return text.replace(/\$\$\{|\$\{(\w+)\}/g, (_, name?: string) => {
    const value = name === undefined ? "${" : env[name];
    if (value === undefined) throw fail(`the environment variable ${name} is not set.`);
    return value;
  });
}
