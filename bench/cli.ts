import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

/** Does the work in a throwaway project, through the real command line and with no model. */
export async function inProject(work) {
  const dir = mkdtempSync(join(tmpdir(), "metamend-bench-"));
  const env = { ...process.env, GEMINI_API_KEY: "" };
  const metamend = (...args) =>
    new Promise((resolve, reject) => {
      execFile(process.execPath, [BIN, "-C", dir, "--json", ...args], { env, maxBuffer: 2 ** 30 }, (error, out, err) =>
        error && error.code !== 1 ? reject(new Error(err || error.message)) : resolve(JSON.parse(out)),
      );
    });
  try {
    return await work(metamend, dir);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

export const score = ({ pass, fail, unjudged, error }) =>
  `${pass} of ${pass + fail}${unjudged ? `, ${unjudged} unjudged` : ""}${error ? `, ${error} errors` : ""}`;
