import { timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { newToken } from "../../accounts/random-token.js";
import { MAX_SESSION_HOURS } from "../../accounts/sessions.js";
import type { Vault } from "../../accounts/vault.js";

/** A form can be sent for this long, and so that it was sent is remembered for as long. */
export const FORM_HOURS = MAX_SESSION_HOURS;

const shown = z.object({
  account: z.string().optional(),
  workspace: z.string().optional(),
  /** The address of the page that had the form. */
  page: z.string(),
  at: z.number(),
  nonce: z.string(),
});

/** Who was shown a form, and where. */
export type Shown = z.infer<typeof shown>;

/** Each showing of a page has a token of its own, which is good only in the browser that it was sent to. */
export function issueFormToken(vault: Vault, browser: string, to: Omit<Shown, "at" | "nonce">): string {
  const about: Shown = { ...to, at: Date.now(), nonce: newToken().slice(0, 16) };
  const text = Buffer.from(JSON.stringify(about)).toString("base64url");
  return `${text}.${signature(vault, browser, text)}`;
}

/** What a token says. Unless it is `sound`, that may serve to word a refusal, and for nothing else. */
export function readFormToken(vault: Vault, browser: string, token = ""): (Shown & { sound: boolean }) | undefined {
  const [text = "", signed = ""] = token.split(".");
  try {
    const about = shown.parse(JSON.parse(Buffer.from(text, "base64url").toString()));
    const [given, wanted] = [Buffer.from(signed), Buffer.from(signature(vault, browser, text))];
    const ours = given.length === wanted.length && timingSafeEqual(given, wanted);
    return { ...about, sound: ours && Date.now() - about.at < FORM_HOURS * 3_600_000 };
  } catch {
    return undefined;
  }
}

function signature(vault: Vault, browser: string, text: string): string {
  return vault.sign(JSON.stringify(["form", browser, text]));
}
