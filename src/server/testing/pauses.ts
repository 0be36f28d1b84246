import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';

/** The environment of a server process that can be paused at a step. */
export const PAUSABLE = { NODE_OPTIONS: `--import ${new URL('pause-hook.js', import.meta.url).href}` };

const START = '^update "writes" set "attempts"';
const CHANGE = '^(run after )?UPDATE';
const COMMIT = '^(exec )?COMMIT';
const POINT = '^update "write_grants" set "used_at" = \\$1, "transaction_id"';

/** Each step is a moment before or after the last of some statements, which a server on PostgreSQL sends in turn. */
export const BEFORE_NO_RETURN = {
  'holding the store, as it starts': ['after', START],
  'as it connects': ['before', START, '^(connect countersign|open )'],
  'holding its rows': ['after', START, CHANGE],
  'holding the store and its rows': ['after', START, CHANGE, POINT],
};
export const AFTER_NO_RETURN = {
  'about to commit': ['before', START, COMMIT],
  'having committed': ['after', START, COMMIT],
  'holding the store, as it records its commit': ['after', START, COMMIT, '^update "write_contents"'],
};
export const ABOUT_TO_SEND = ['before', START, '^fetch POST'];

/** For a child process that was started with `PAUSABLE`, and with pipes for its input and output. */
export function pauserOf(child) {
  const said = new EventEmitter();
  let isPaused = false;
  createInterface(child.stdout).on('line', (line) => {
    const word = /^pause-hook: (\w+)/.exec(line)?.[1];
    if (word === 'paused' || word === 'resumed') isPaused = word === 'paused';
    said.emit(word);
  });
  return {
    isPaused: () => isPaused,
    /** With no step, it will not pause. */
    async pauseAt(step = []) {
      child.stdin.write(`${JSON.stringify(step)}\n`);
      // It may pause at the earlier step before it reads this one.
      const wake = setInterval(() => child.kill('SIGCONT'), 20);
      await once(said, 'set').finally(() => clearInterval(wake));
    },
  };
}
