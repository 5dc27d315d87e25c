import { defaultSettings } from "../../src/app/project/settings.js";

const SECTIONS = Object.keys(defaultSettings({ datahub: { url: "http://datahub.test" } })).join("|");

/** What only someone with the project's file, its environment or a command line can act on, and a driver's own words. */
export const TERMINAL_WORDS = new RegExp(
  [
    String.raw`metamend\.yaml`,
    String.raw`\bmetamend [a-z]`,
    String.raw`(^|[\s"(])--[a-z]{2}`,
    String.raw`\b(${SECTIONS})\.(?!json|md\b)[a-z]\w+`,
    String.raw`\b(?!COLUMN_)[A-Z]+_[A-Z_]*(KEY|URL|TOKEN|PASSWORD|PROXY|LENGTH|ENABLED|VIEW)\b`,
    String.raw`\b(SASL|SCRAM|getaddrinfo|E(CONN|NOTFOUND|AI_|HOST|NET|PROTO|PIPE|TIMEDOUT|NOENT|ACCES)\w*)`,
  ].join("|"),
);

/** A page's notices, each as its tone and its text. */
export function noticesIn({ html }) {
  const plain = (text) =>
    text
      .replace(/<[^>]*>/g, " ")
      .replace(/\s+/g, " ")
      .replaceAll("&#39;", "'")
      .replaceAll("&#34;", '"')
      .trim();
  return [...html.matchAll(/<div class="notice (\w*)" role="status">(.*?)<\/div>/gs)].map(
    ([, tone, text]) => `${tone || "plain"}: ${plain(text)}`,
  );
}
