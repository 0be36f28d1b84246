// Runs the built `countersign serve` once for each message, so that tests do not each wait for it to load and warm up.
import { pathToFileURL } from 'node:url';

const [node, , bin] = process.argv;
let runs = 0;

process.on('message', async (args) => {
  process.argv = [node, bin, 'serve', ...args];
  // A new query runs the entry again. The modules that it imports stay loaded.
  await import(`${pathToFileURL(bin)}?${++runs}`);
  if (process.exitCode) process.exit();
  // Once the server has been told to stop and has left nothing running, only this channel keeps the process alive.
  process.channel.unref();
  process.once('beforeExit', () => {
    process.removeAllListeners('SIGINT').channel.ref();
    process.send('stopped');
  });
});
