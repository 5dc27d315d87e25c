const SECRET =
  /\b(?:password|passwd|secret|token|api[_ ]?key)(?:\s*[:=]\s*| is (?=\S*\d))\S{6,}|:\/\/[^\s/:]+:[^\s/@]+@|\b(?:sk|ghp|xox[bp])[-_][\w-]{16,}|\bAKIA[A-Z0-9]{16}\b/i;

/** Why no catalog may have this text, whatever it is about. `redact` takes out the secrets of this installation. */
export function unsafeText(text: string, redact = (own: string): string => own): string | undefined {
  if (/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/u.test(text)) return "it holds a control character";
  return SECRET.test(text) || redact(text) !== text ? "it holds what looks like a secret" : undefined;
}

export function withoutSecrets(text: string): string {
  return text.replace(new RegExp(SECRET, "gi"), (found) => (found.includes("[redacted]") ? found : "[redacted]"));
}
