import { z } from "zod";
import { LastingOutageError, OutageError } from "../core/errors.js";
import { oneLine, shorten } from "../core/prose.js";
import { type CommandOptions, runCommand } from "../io/command.js";
import { type HttpOptions, networkProblem, postJson, showUrl } from "../io/http.js";
import { redact, valuesNamedIn } from "../io/secrets.js";
import { jsonObjects } from "../models/reply-json.js";
import { type Agent, type AgentRequest, type Answer, answerFields } from "./agent.js";

const reply = answerFields.extend({
  context: z
    .string()
    .nullish()
    .transform((text) => text ?? undefined),
});

/** The user's own agent. One JSON request goes out and one JSON reply comes back, over HTTP or through a command. */
class OutsideAgent implements Agent {
  readonly #send: (body: object) => Promise<string>;
  readonly #hide: (text: string) => string;

  constructor(
    readonly label: string,
    send: (body: object) => Promise<string>,
    hide: (text: string) => string,
  ) {
    this.#send = send;
    this.#hide = hide;
  }

  async answer({ question, dialect, context, catalogUrl }: AgentRequest): Promise<Answer> {
    try {
      return readReply(
        await this.#send({ question, dialect, context: context.text, catalog_url: catalogUrl }),
        this.#hide,
      );
    } catch (error) {
      if (error instanceof OutageError) error.message = this.#hide(`The agent ${this.label} failed. ${error.message}`);
      throw error;
    }
  }
}

function readReply(text: string, hide: (text: string) => string): Answer {
  // A command may log before or after its reply.
  const parsed = jsonObjects(text).map((object) => reply.safeParse(object));
  const answer = parsed.findLast(({ success }) => success)?.data;
  if (answer) return answer;
  const issue = parsed.at(-1)?.error?.issues[0];
  const problem = issue
    ? `Its reply has a bad "${issue.path.join(".")}": ${issue.message}.`
    : `Its reply is not a JSON object with "sql": ${shorten(oneLine(hide(text)), 120) || "it is empty."}`;
  throw new OutageError("agent_bad_reply", problem);
}

export function commandAgent(command: string, options: CommandOptions): Agent {
  const hide = (text: string): string => redact(text, options.env, valuesNamedIn(command, options.env));
  const send = (body: object): Promise<string> =>
    runCommand(command, `${JSON.stringify(body)}\n`, "agent_unavailable", options);
  return new OutsideAgent(hide(`command:${command}`), send, hide);
}

export function httpAgent(url: URL, options: HttpOptions): Agent {
  const secrets = [
    ...Object.values(options.headers).flatMap((value) => value.split(" ")),
    ...url.searchParams.values(),
  ];
  const hide = (text: string): string => redact(text, {}, secrets);
  const send = async (request: object): Promise<string> => {
    const { status, body } = await postJson(url, request, options).catch((error: unknown) => {
      throw new OutageError(
        "agent_unavailable",
        `It could not be reached: ${networkProblem(error, options.timeoutSeconds)}.`,
      );
    });
    if (status >= 200 && status < 300) return body;
    const said = `It answered HTTP ${status}: ${shorten(oneLine(hide(body)), 200) || "no message"}.`;
    if (status === 401 || status === 403) {
      throw new LastingOutageError("agent_unauthorized", `${said} Check agent.headers in metamend.yaml.`);
    }
    throw new OutageError("agent_unavailable", said);
  };
  return new OutsideAgent(showUrl(url), send, hide);
}
