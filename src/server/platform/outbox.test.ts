import { expect, it, vi } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';
import { Outbox } from './outbox.ts';

it('reads nothing once it has stopped, though a commit wakes it', async () => {
  const { services, openCase } = await startTestServer();
  const outbox = new Outbox(services.store, vi.fn());
  const listener = vi.fn();
  outbox.subscribe(listener);
  await outbox.start();
  await openCase();
  await expect.poll(() => listener.mock.calls.length).toBe(1);

  await outbox.stop();
  await openCase();
  await outbox.stop();
  expect(listener).toHaveBeenCalledOnce();
});
