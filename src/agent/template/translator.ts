import { inSetup, OutageError } from "../../core/errors.js";
import { hideSecrets } from "../../io/secrets.js";
import { type ReplyPaths, readReply } from "./read-reply.js";
import { type Asked, fill, hasPlace, type RequestTemplate, textsIn } from "./request-template.js";

/** How to speak to an HTTP agent that has a protocol of its own. */
export interface AgentTemplate {
  readonly request: RequestTemplate | undefined;
  readonly reply: ReplyPaths;
  /** Replaces the variables in the request's own words. */
  expand(text: string): string;
  /** The values of those variables. */
  readonly secrets: readonly string[];
}

type Hide = (text: string) => string;

/** Puts one question through `post`, in the agent's protocol, and gives its reply in Metamend's. */
export async function translated(
  { request, reply, expand }: AgentTemplate,
  asked: Asked,
  post: (body: unknown) => Promise<string>,
  { hide, secrets }: { readonly hide: Hide; readonly secrets: readonly string[] },
): Promise<string> {
  if (request && asked.history?.length && !hasPlace(request, "history", "messages")) {
    const add = (where: string): string => `Put {{messages}} or {{history}} in ${where}.`;
    const step = inSetup(add("agent.request in metamend.yaml"), add("its request under Settings"));
    throw new OutageError(
      "agent_no_history",
      "Its request has no place for the earlier turns, so it was not asked.",
      step,
    );
  }
  const body = request && fill(request, asked, expand);
  const exchange = { dialect: asked.dialect, sent: textsIn(body).join("\n"), hide };
  const read = readReply(await post(body), reply, exchange);
  // An agent's trace may repeat the request that it got.
  return JSON.stringify(read, (_, value: unknown) =>
    typeof value === "string" && value !== read.sql ? hideSecrets(value, {}, secrets) : value,
  );
}
