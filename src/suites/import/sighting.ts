/** One time that a question was asked, or one saved query. */
export interface Sighting {
  /** A file and line, or a table. */
  readonly from: string;
  readonly question: string;
  /** As it was logged, perhaps amid prose. */
  readonly sql: string | null;
  /** `example`: it is kept in a dataset, or as training data. */
  readonly feedback: "good" | "bad" | "saved" | "example" | null;
  /** What a person gave in its place: a query, or only words. */
  readonly correction: string | null;
  /** In milliseconds. */
  readonly time: number | null;
  readonly tags: readonly string[];
  /** It is one of several questions in a chat. */
  readonly amongOthers?: boolean | undefined;
  /** The numbers of its thread show that a turn before it is in none of the logs. */
  readonly afterGap?: boolean | undefined;
  /** The turn that it follows. */
  readonly before?: Sighting | undefined;
  /** What the user said when the bot asked back. */
  readonly clarification?: string | undefined;
}
