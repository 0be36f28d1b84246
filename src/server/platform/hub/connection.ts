import type { WebSocket } from 'ws';
import { isObject } from '#core/json/json.ts';
import { formatBytes, LIMITS } from '#core/service/limits.ts';

const TERMINATOR = '\x1e';
const TYPE = { invocation: 1, completion: 3, ping: 6, close: 7 } as const;
const PING_AFTER_MS = 15_000;
const SILENCE_MS = 30_000;
const ASK_EVERY_BYTES = 32 * 1024;
const MOST_WAITING_CALLS = 500;

/** Runs a client's call. A returned text is the reason that it was refused. */
type Invoke = (method: string, args: unknown[]) => Promise<string | undefined>;

const frame = (message: object): string => JSON.stringify(message) + TERMINATOR;

export function invocationFrame(target: string, argument: object): string {
  return frame({ type: TYPE.invocation, target, arguments: [argument] });
}

/** One socket that speaks SignalR's JSON hub protocol, version 1. */
export class HubConnection {
  #shookHands = false;
  #unfinished = '';
  #calls: Promise<void> = Promise.resolve();
  #waitingCalls = 0;
  /** Positions in the bytes sent: their end, the last ping, and the last ping that was answered. */
  readonly #bytes = { sent: 0, asked: 0, read: 0 };
  readonly #pingTimer = setTimeout(() => this.send(frame({ type: TYPE.ping })), PING_AFTER_MS);
  readonly #silenceTimer = setTimeout(() => this.close('The client fell silent.'), SILENCE_MS);

  constructor(
    private readonly socket: WebSocket,
    private readonly invoke: Invoke,
  ) {
    socket.on('message', (data: Buffer) => this.#receive(data.toString()));
    socket.on('pong', (position: Buffer) => {
      this.#bytes.read = Math.max(this.#bytes.read, Number(position.toString()) || 0);
    });
    socket.on('close', () => {
      clearTimeout(this.#pingTimer);
      clearTimeout(this.#silenceTimer);
    });
  }

  /** A client that does not read is dropped. It loses nothing, because it re-reads from its cursor. */
  send(frames: string): void {
    if (!this.#shookHands || !this.#isOpen) return;
    const unread = Math.max(this.#bytes.sent - this.#bytes.read, this.socket.bufferedAmount);
    if (unread > LIMITS.hubBacklogBytes) return this.socket.terminate();
    this.socket.send(frames);
    this.#askHowFar(Buffer.byteLength(frames));
    this.#pingTimer.refresh();
  }

  close(error?: string): void {
    this.socket.send(frame(this.#shookHands ? { type: TYPE.close, error, allowReconnect: true } : { error }));
    this.socket.close();
  }

  /**
   * The system's buffers hide megabytes from `bufferedAmount`. A WebSocket ping waits in line with the
   * messages, and every client echoes it, so its answer tells how far the client has read.
   */
  #askHowFar(justSent: number): void {
    const bytes = this.#bytes;
    bytes.sent += justSent;
    if (bytes.sent - bytes.asked < ASK_EVERY_BYTES) return;
    bytes.asked = bytes.sent;
    this.socket.ping(String(bytes.sent));
  }

  get #isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  #receive(text: string): void {
    this.#silenceTimer.refresh();
    const messages = (this.#unfinished + text).split(TERMINATOR);
    if (messages.some((message) => Buffer.byteLength(message) > LIMITS.hubMessageBytes)) {
      return this.close(`A message is larger than the limit of ${formatBytes(LIMITS.hubMessageBytes)}.`);
    }
    this.#unfinished = messages.pop() ?? '';
    for (const message of messages) {
      if (this.#isOpen) this.#handle(message);
    }
  }

  #handle(text: string): void {
    let message: unknown;
    try {
      message = JSON.parse(text);
    } catch {
      return this.close('A message is not JSON.');
    }
    if (!isObject(message)) return this.close('A message is not a JSON object.');
    if (!this.#shookHands) return this.#shakeHands(message);
    if (message.type === TYPE.close) return this.socket.close();
    if (message.type === TYPE.invocation) this.#queueCall(message);
  }

  #shakeHands({ protocol, version }: Record<string, unknown>): void {
    if (protocol !== 'json' || (version !== 1 && version !== 2)) {
      return this.close("Only the 'json' protocol, version 1, is supported.");
    }
    this.#shookHands = true;
    this.send(frame({}));
  }

  /** Calls run in the order sent, so that a Leave never overtakes its Join. */
  #queueCall({ target, arguments: args, invocationId }: Record<string, unknown>): void {
    if (++this.#waitingCalls > MOST_WAITING_CALLS) return this.close('Too many calls are waiting.');
    this.#calls = this.#calls.then(async () => {
      // A failure closes, so that the client joins again. As an error, it would read as a final refusal.
      const error = await this.invoke(
        typeof target === 'string' ? target : '',
        Array.isArray(args) ? args : [],
      ).catch(() => this.close('The server failed.'));
      this.#waitingCalls--;
      if (typeof invocationId !== 'string') return;
      this.send(frame({ type: TYPE.completion, invocationId, ...(error ? { error } : { result: null }) }));
    });
  }
}
