import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

/** The real command line in a project's folder. A failed question or an outage in a run is a result, and no error. */
export function commandLine(dir, env = process.env) {
  return (...args) =>
    new Promise((resolve, reject) => {
      execFile(
        process.execPath,
        [BIN, "-C", dir, "--json", ...args],
        { env, maxBuffer: 2 ** 30 },
        (error, out, err) => {
          const value = out ? JSON.parse(out) : { error: { message: err || error?.message } };
          if (value.error) reject(Object.assign(new Error(value.error.message), value.error));
          else resolve(value);
        },
      );
    });
}

/** Does the work in a throwaway project, with no model. */
export async function inProject(work) {
  const dir = mkdtempSync(join(tmpdir(), "metamend-bench-"));
  try {
    return await work(commandLine(dir, { ...process.env, GEMINI_API_KEY: "" }), dir);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

export const score = ({ pass, fail, unjudged, error }) =>
  `${pass} of ${pass + fail}${unjudged ? `, ${unjudged} unjudged` : ""}${error ? `, ${error} errors` : ""}`;
