// Loaded before a server by `--import`. It watches what the server sends to its store and its targets, and sends the
// process SIGSTOP at the step that a test has named on standard input. It knows nothing of the server's own code.
import { ChildProcess } from 'node:child_process';
import { writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { isMainThread } from 'node:worker_threads';
import pg from 'pg';

let awaited = [];
let moment;

const say = (word) => writeSync(1, `pause-hook: ${word}\n`);

function pause() {
  say('paused');
  process.kill(process.pid, 'SIGSTOP');
  say('resumed');
}

const watched = (send, textOf) =>
  function (...args) {
    const isNext = awaited.length > 0 && new RegExp(awaited[0]).test(textOf.apply(this, args));
    if (isNext) awaited.shift();
    if (!isNext || awaited.length > 0) return send.apply(this, args);
    if (moment === 'before') pause();
    const sent = send.apply(this, args);
    if (moment === 'before') return sent;
    if (sent instanceof Promise) return sent.finally(pause);
    pause();
    return sent;
  };

if (isMainThread) {
  const client = pg.Client.prototype;
  client.query = watched(client.query, (query) => query.text ?? query);
  client.connect = watched(client.connect, function () {
    return `connect ${this.connectionParameters.application_name}`;
  });
  globalThis.fetch = watched(fetch, (_url, { method } = {}) => `fetch ${method}`);

  // A SQLite target is held by a child process.
  const { spawn } = ChildProcess.prototype;
  ChildProcess.prototype.spawn = function (...args) {
    const result = spawn.apply(this, args);
    this.send &&= watched(this.send, (request) =>
      request.filter((part) => typeof part === 'string').join(' '),
    );
    return result;
  };

  createInterface(process.stdin).on('line', (line) => {
    [moment, ...awaited] = JSON.parse(line);
    say('set');
  });
  process.stdin.unref();
}
