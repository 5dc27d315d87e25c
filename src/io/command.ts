import { spawn } from "node:child_process";
import { codeOf, LastingOutageError, OutageError } from "../core/errors.js";
import { oneLine } from "../core/prose.js";
import { MAX_REPLY_BYTES, OversizedReply } from "./net/reply-limit.js";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface CommandOptions {
  readonly cwd: string;
  readonly env: Environment;
  readonly timeoutSeconds: number;
  /** Ends the command. */
  readonly cancelled?: AbortSignal | undefined;
}

/**
 * Runs the user's own command line in their shell and returns what it prints. The input goes to standard input
 * and never into the command line. `code` names the outage if it fails.
 */
export function runCommand(command: string, input: string, code: string, options: CommandOptions): Promise<string> {
  return new Promise((resolve, reject) => {
    // Its own process group, so that a deadline also ends whatever the shell started.
    const grouped = process.platform !== "win32";
    const child = spawn(command, { shell: true, cwd: options.cwd, env: options.env, detached: grouped });
    const output: Buffer[] = [];
    let size = 0;
    let errors = "";

    const kill = (): void => {
      try {
        if (child.pid !== undefined) process.kill(grouped ? -child.pid : child.pid, "SIGKILL");
      } catch (error) {
        if (codeOf(error) !== "ESRCH") throw error;
      }
    };
    const abandon = (problem: OutageError): void => {
      kill();
      reject(problem);
    };
    const timer = setTimeout(
      () => abandon(new OutageError(code, `The command gave no answer within ${options.timeoutSeconds} s.`)),
      options.timeoutSeconds * 1000,
    );
    options.cancelled?.addEventListener("abort", kill);
    // One listener per running command is no leak, however many run at once.
    process.setMaxListeners(process.getMaxListeners() + 1).once("exit", kill);

    child.stdout.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_REPLY_BYTES) abandon(new OversizedReply());
      else output.push(chunk);
    });
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      errors = (errors + chunk).slice(-2000);
    });
    child.on("error", (error) => reject(new LastingOutageError(code, `The command did not start: ${error.message}`)));
    child.on("close", (status, signal) => {
      clearTimeout(timer);
      options.cancelled?.removeEventListener("abort", kill);
      process.off("exit", kill).setMaxListeners(process.getMaxListeners() - 1);
      if (status === 0) return resolve(Buffer.concat(output).toString("utf8"));
      const said = errors.split("\n").filter((line) => line.trim() !== "" && !/^\s+at /.test(line));
      const detail = said.length > 0 ? `: ${oneLine(said.slice(-4).join(" "))}` : ".";
      // 126 and 127 are the shell's words for "cannot run" and "not found".
      const Outage = status === 126 || status === 127 ? LastingOutageError : OutageError;
      reject(new Outage(code, `The command ended with ${signal ?? `exit code ${status}`}${detail}`));
    });
    // A command may exit without reading its input; its exit code tells what happened.
    child.stdin.on("error", () => {}).end(input);
  });
}

/** The text as one word of a command line that a person will copy. */
export function shellWord(text: string): string {
  return /^[\w./:@+-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
