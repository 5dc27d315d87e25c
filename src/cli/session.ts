import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { relative, resolve } from "node:path";
import type { Screen } from "../app/project/screen.js";
import type { Settings } from "../app/project/settings.js";
import { type Place, type Workspace, withWorkspace } from "../app/project/workspace.js";
import { shellWord } from "../io/command.js";
import { Layout, printable } from "../reports/terminal/layout.js";
import type { OnProgress } from "../runs/execute/execute-run.js";

const WIDEST = 120;

/** What a command takes from its process. */
export type Terminal = Pick<NodeJS.Process, "cwd" | "env" | "stdin" | "stdout" | "stderr">;

/** One command's view of the process: its folder, its environment and its two streams. */
export class Session {
  readonly json: boolean;
  readonly place: Place;
  /** Whether the folder was given with -C. */
  readonly dirGiven: boolean;
  readonly #layout: Layout;
  #printed = false;
  #screen: Screen | undefined;

  constructor(
    readonly terminal: Terminal,
    options: { readonly project?: string | undefined; readonly json?: boolean | undefined },
  ) {
    const { env } = terminal;
    this.json = options.json ?? false;
    this.dirGiven = options.project !== undefined;
    this.place = { dir: resolve(terminal.cwd(), options.project ?? "."), env, actor: env.METAMEND_USER || loginName() };
    const { isTTY, columns } = this.textStream;
    const colored = !env.NO_COLOR && (Boolean(Number(env.FORCE_COLOR)) || (isTTY === true && env.TERM !== "dumb"));
    this.#layout = new Layout(Math.min(columns || Number(env.COLUMNS) || WIDEST, WIDEST), colored);
  }

  get textStream(): NodeJS.WriteStream {
    return this.json ? this.terminal.stderr : this.terminal.stdout;
  }

  /** First ends any write that a crash left half done, unless the command must only look. */
  withWorkspace<T>(
    work: (workspace: Workspace) => Promise<T>,
    {
      recovers = true,
      except,
      settings,
    }: { recovers?: boolean; except?: string; settings?: Settings | undefined } = {},
  ): Promise<T> {
    return withWorkspace(
      this.place,
      async (workspace) => {
        if (recovers) await this.#recover(workspace, except);
        return work(workspace);
      },
      settings,
    );
  }

  /** From here on, the proposals, lessons and audit entries that it prints lack what has become personal. */
  async screen(workspace: Workspace): Promise<Screen> {
    this.#screen ??= await (await import("../app/project/screen.js")).openScreen(workspace);
    return this.#screen;
  }

  #screened<T>(value: T): T {
    return this.#screen ? this.#screen.records(value) : value;
  }

  /** `except` is a proposal that the command goes on to finish or undo. */
  async #recover(workspace: Workspace, except?: string): Promise<void> {
    const own = except === undefined ? undefined : (await workspace.proposals.get(except)).id;
    if ((await workspace.proposals.interrupted()).every(({ id }) => id === own)) return;
    const { recover } = await import("../app/review/decide.js");
    const { recoveryNote } = await import("../reports/terminal/proposal-report.js");
    this.note(...(await recover(workspace, own)).map(recoveryNote));
  }

  /** A path as the user typed it: from the project's folder, as with `git -C`, or else from where they stand. */
  path(given: string): string;
  path(given: string | undefined): string | undefined;
  path(given: string | undefined): string | undefined {
    if (given === undefined) return undefined;
    const inProject = resolve(this.place.dir, given);
    const here = resolve(this.terminal.cwd(), given);
    return existsSync(inProject) || !existsSync(here) ? inProject : here;
  }

  /** The command line that continues in this project. */
  command(rest: string): string {
    const { dir, env } = this.place;
    const near = relative(this.terminal.cwd(), dir);
    const path = near.startsWith("..") ? dir : near;
    const folder = shellWord(path);
    // Under `npm start` or npx, the bare name is not on the user's path.
    return `${env.npm_command ? "npx " : ""}metamend ${folder ? `-C ${folder} ` : ""}${rest}`;
  }

  /** The command's outcome: `value` as JSON, or else as `render` draws it. */
  finish<T>(value: T, render: (value: T, layout: Layout) => string): void {
    if (this.json) this.emit(value);
    else this.show(value, render);
  }

  finishList<T>(items: readonly T[], render: (items: readonly T[], layout: Layout) => string, empty: string): void {
    this.finish(items, items.length > 0 ? render : () => empty);
  }

  /** The same for a command whose output is a file's content, which must stay as it is. */
  emit(value: unknown, content?: string): void {
    this.terminal.stdout.write(
      this.json || content === undefined ? `${JSON.stringify(this.#screened(value), null, 2)}\n` : content,
    );
  }

  /** Text for a person. With --json it goes to standard error. */
  show<T>(value: T, render: (value: T, layout: Layout) => string | undefined): void {
    const text = render(printable(this.#screened(value)), this.#layout);
    if (!text) return;
    this.textStream.write(`${this.#printed ? "\n" : ""}${text}\n`);
    this.#printed = true;
  }

  say(text: string): void {
    this.show(text, (safe, layout) => layout.paragraph(safe));
  }

  /** What to do next. Left out with --json, and never wrapped, so that it can be copied. */
  next(purpose: string, rest: string): void {
    if (!this.json) this.show(this.command(rest), (command, { color }) => `${purpose}: ${color.cyan(command)}`);
  }

  note(...texts: readonly string[]): void {
    for (const text of texts) this.terminal.stderr.write(`${printable(text)}\n`);
  }

  /** Progress is one line that updates in a terminal. Elsewhere, it is a line now and then. */
  listeners(label: string): { onProgress: OnProgress; onNote: (note: string) => void } {
    const { stderr } = this.terminal;
    const live = stderr.isTTY;
    let last = live ? 0 : performance.now();
    const onProgress: OnProgress = (done, total) => {
      if (live && done === total) stderr.write("\r\x1b[K");
      if (done === total || performance.now() - last < (live ? 50 : 5000)) return;
      last = performance.now();
      const filled = Math.round((done / total) * 20);
      const bar = "█".repeat(filled) + "░".repeat(20 - filled);
      stderr.write(live ? `\r\x1b[K${label} ${bar} ${done} of ${total}` : `${label}: ${done} of ${total}\n`);
    };
    return { onProgress, onNote: (note) => this.note(note) };
  }
}

function loginName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no entry in /etc/passwd.
    return "unknown";
  }
}
