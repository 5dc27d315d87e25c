import { createInterface } from "node:readline";
import type { Session } from "./session.js";

/** Undefined once the input has ended. */
export type Prompt = (text: string) => Promise<string | undefined>;

/** Reads answers from standard input, a line at a time, for the length of some work. */
export async function withPrompt<T>(
  { terminal: { stdin }, textStream: output }: Session,
  work: (prompt: Prompt) => Promise<T>,
): Promise<T> {
  const input = createInterface({ input: stdin, terminal: false });
  const typed = input[Symbol.asyncIterator]();
  try {
    return await work(async (text) => {
      output.write(`\n${text} `);
      const { value, done } = await typed.next();
      if (done || !stdin.isTTY) output.write("\n");
      return done ? undefined : String(value).trim();
    });
  } finally {
    input.close();
  }
}
