import type { Environment } from "./command.js";

const SECRET_NAME = /key|token|secret|passw|credential|auth|database_url|webhook/i;
/** Shorter values, such as `1` or `true`, would match ordinary text. */
const MIN_LENGTH = 8;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** The values of the variables that a command line names. Any of them may be a secret. */
export function valuesNamedIn(command: string, env: Environment): string[] {
  return [...command.matchAll(/\$\{?(\w+)/g)].flatMap(([, name = ""]) => env[name] ?? []);
}

/** Takes out the values of the variables whose names say that they are secret, and any others. */
export function hideSecrets(text: string, env: Environment, others: readonly string[] = []): string {
  const named = Object.entries(env).flatMap(([name, value]) => (value && SECRET_NAME.test(name) ? [value.trim()] : []));
  return [...named, ...others]
    .filter((secret) => secret.length >= MIN_LENGTH)
    .reduce((safe, secret) => safe.replaceAll(secret, "[redacted]"), text);
}

/** Servers and commands echo keys in their errors. This takes them out before the text is shown or stored. */
export function redact(text: string, env: Environment, others: readonly string[] = []): string {
  return hideSecrets(text, env, others)
    .replace(/(\bBearer\s+|(?:key|token|secret|password)(?:=|\s(?=\S*\d)))["']?[\w.~+/=-]{8,}/gi, "$1[redacted]")
    .replace(/(:\/\/[^\s:/@]*:)\S{1,1000}@/g, "$1[redacted]@");
}
