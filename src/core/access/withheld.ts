/** What stands in a required field whose value the caller may not see. A true hash would let values be guessed. */
export const WITHHELD = { words: 'withheld', hash: '0'.repeat(64) } as const;
