import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { z } from "zod";
import {
  type Audience,
  codeOf,
  forAnyone,
  inSetup,
  LastingOutageError,
  MetamendError,
  messageOf,
  OutageError,
  type Step,
} from "../../../core/errors.js";
import { oneLine, shorten } from "../../../core/prose.js";
import type { Environment } from "../../../io/command.js";
import type { Fence } from "../../../io/net/fence.js";
import { showUrl } from "../../../io/net/http.js";
import { noReply } from "../../../io/net/no-reply.js";
import { redact } from "../../../io/secrets.js";
import { serverCommand, serverEnvironment } from "./launch.js";
import { tokenRefused } from "./token.js";

export interface ServerOptions {
  /** With `stdio`, that of GMS. With `http`, that of the MCP server. */
  readonly url: URL;
  readonly transport: "stdio" | "http";
  readonly token: string | undefined;
  /** Starts the server, in place of the pinned one. */
  readonly command: readonly string[] | undefined;
  readonly cwd: string;
  readonly env: Environment;
  readonly startSeconds: number;
  readonly callSeconds: number;
  readonly fence?: Fence | undefined;
  /** Who will read of an outage. */
  readonly audience?: Audience;
}

interface Session {
  readonly client: Client;
  readonly tools: ReadonlySet<string>;
}

/** JSON-RPC's error codes, as the MCP SDK uses them. */
const TIMED_OUT = "-32001";
const CLOSED = "-32000";
const BAD_TOKEN = /\b(401|403) Client Error|\bHTTP (401|403)\b|\bUnauthorized\b|'status': (401|403)|invalid_token/i;
const NO_PRIVILEGE = /\b403 Client Error|'status': 403|\bis unauthorized to\b/i;
const NO_GMS = /ConnectionError|Max retries exceeded|Connection refused|Failed to resolve|\b50[234] Server Error/i;

const toolResult = z.object({
  isError: z.boolean().optional(),
  content: z.array(z.object({ text: z.string().optional() })).default([]),
});

export const CHECK_ADDRESS = inSetup(
  "Check its address, and that it is up.",
  "Check DataHub's address under Settings, and that it is up.",
);

/** What was waited for, and the limit that ended the wait. */
type Deadline = readonly [what: string, limit: string];

function outage(code: string, what: string, step?: Step, Kind = OutageError): OutageError {
  return new Kind(code, `DataHub's MCP server ${what}`, step);
}

/** The connection to DataHub's MCP server. It opens on first use, and again after the server has failed. */
export class McpClient {
  readonly #options: ServerOptions;
  #session: Promise<Session> | undefined;
  #stderr = "";

  constructor(options: ServerOptions) {
    this.#options = options;
  }

  async offers(tool: string): Promise<boolean> {
    return (await this.#open()).tools.has(tool);
  }

  async call<T>(name: string, args: Record<string, unknown>, reply: z.ZodType<T>): Promise<T> {
    const { client } = await this.#open();
    const seconds = this.#options.callSeconds;
    const raw = await client
      .callTool({ name, arguments: args }, undefined, { timeout: seconds * 1000 })
      .catch(async (error: unknown) => {
        await this.close();
        throw this.#lost(error, [`${name} within ${seconds} s`, "datahubSeconds"]).wordedFor(this.#options.audience);
      });
    // The text is the bare value for every tool; `structuredContent` wraps it for some.
    const { isError, content } = toolResult.parse(raw);
    const text = content.map((part) => part.text ?? "").join("");
    if (isError) throw this.refusal(name, text).wordedFor(this.#options.audience);
    try {
      return reply.parse(JSON.parse(text || "[]"));
    } catch {
      throw outage("datahub_bad_reply", `answered ${name} in a form that Metamend does not know.`);
    }
  }

  /** Sorts what a tool said went wrong. */
  refusal(tool: string, text: string): OutageError {
    if (this.#options.token && NO_PRIVILEGE.test(text))
      return new LastingOutageError(
        "datahub_unauthorized",
        `DataHub does not let the token's user call ${tool}: ${this.quote(text)}`,
        { sentence: "", web: "Ask DataHub's administrator for that privilege." },
      );
    return this.#known(text) ?? new OutageError("datahub_refused", `DataHub refused ${tool}: ${this.quote(text)}`);
  }

  async close(): Promise<void> {
    const session = this.#session;
    this.#session = undefined;
    // A failure to connect has reached its own caller.
    await (await session?.catch(() => undefined))?.client.close();
  }

  #open(): Promise<Session> {
    this.#session ??= this.#connect().catch((error: unknown) => {
      this.#session = undefined;
      throw error;
    });
    return this.#session;
  }

  async #connect(): Promise<Session> {
    const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
    const client = new Client({ name: "metamend", version: "1" });
    const { startSeconds, callSeconds } = this.#options;
    let deadline: Deadline = [`within ${startSeconds} s of starting`, "datahubStartSeconds"];
    const tools = new Set<string>();
    try {
      await client.connect(await this.#transport(), { timeout: startSeconds * 1000 });
      deadline = [`tools/list within ${callSeconds} s`, "datahubSeconds"];
      let cursor: string | undefined;
      do {
        const page = await client.listTools(cursor ? { cursor } : {}, { timeout: callSeconds * 1000 });
        for (const { name } of page.tools) tools.add(name);
        cursor = page.nextCursor;
      } while (cursor);
      return { client, tools };
    } catch (error) {
      await client.close();
      throw (error instanceof MetamendError ? error : this.#lost(error, deadline)).wordedFor(this.#options.audience);
    }
  }

  async #transport(): Promise<Transport> {
    const { url, transport, token, command, cwd, env } = this.#options;
    if (transport === "http") {
      const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
      const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
      return new StreamableHTTPClientTransport(url, { requestInit: { headers }, fetch: this.#options.fence?.fetch });
    }
    const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
    const [program = "", ...args] = command ?? serverCommand(env);
    const own = serverEnvironment(env, url, token);
    const stdio = new StdioClientTransport({ command: program, args, cwd, env: own, stderr: "pipe" });
    // The server logs megabytes, and would block if nobody read them.
    this.#stderr = "";
    stdio.stderr?.on("data", (chunk: Buffer) => {
      this.#stderr = (this.#stderr + chunk.toString()).slice(-4000);
    });
    return stdio;
  }

  #lost(error: unknown, [awaited, limit]: Deadline): OutageError {
    const { transport, url } = this.#options;
    const code = codeOf(error);
    if (code === TIMED_OUT)
      return outage("datahub_timeout", `did not answer ${awaited}.`, {
        ...forAnyone("It may be waiting for DataHub itself."),
        detail: `limits.${limit}`,
      });
    if (code === "401" || code === "403") return this.#badToken();
    if (transport === "http") {
      const { cause, step } = noReply(error, this.#options.callSeconds, CHECK_ADDRESS);
      // The transport gives a reply that it cannot use its HTTP status as a code, or else -1.
      const why =
        code === "-1" ? "something else answers there." : /^\d{3}$/.test(code) ? `it answered HTTP ${code}.` : cause;
      const quoted = step && { ...step, detail: step.detail && this.quote(step.detail) };
      return outage("datahub_unavailable", `at ${showUrl(url)} could not be reached: ${why}`, quoted);
    }
    if (code !== CLOSED && !/Not connected|EPIPE/.test(messageOf(error)))
      return outage(
        "datahub_server_missing",
        "did not start.",
        { ...inSetup("", "Tell this server's operator."), detail: this.quote(messageOf(error)) },
        LastingOutageError,
      );
    const lastLine = this.#stderr.trim().split("\n").at(-1) ?? "";
    const said = /error|exception/i.test(lastLine) ? ` It said: ${this.quote(lastLine)}` : "";
    return this.#known(lastLine) ?? outage("datahub_server_died", `stopped unexpectedly.${said}`);
  }

  #known(text: string): OutageError | undefined {
    // GraphQL says "Unauthorized" of a good token that lacks a privilege, and its own words say more.
    if (text.includes("Error executing graphql query")) return undefined;
    if (BAD_TOKEN.test(text)) return this.#badToken();
    if (!NO_GMS.test(text)) return undefined;
    const where = this.#options.transport === "stdio" ? ` at ${showUrl(this.#options.url)}` : "";
    return new OutageError("datahub_unavailable", `The MCP server cannot reach DataHub${where}.`, CHECK_ADDRESS);
  }

  #badToken(): OutageError {
    return tokenRefused(this.#options.token, this.#options.env);
  }

  /** What the server or DataHub said, fit to be shown. */
  quote(text: string): string {
    return shorten(oneLine(redact(text, this.#options.env, [this.#options.token ?? ""])), 400);
  }
}
