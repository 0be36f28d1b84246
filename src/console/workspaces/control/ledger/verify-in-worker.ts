import type { Watch } from './use-check.ts';
import type { Reply, Task, Verified } from './verify.worker.ts';

export function verifyInWorker(task: Task, { signal, onProgress }: Watch): Promise<Verified> {
  const worker = new Worker(new URL('./verify.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Verified>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(new Error('Cancelled.')));
    worker.onerror = () => reject(new Error('The checker did not load. Reload the page, then try again.'));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ('progress' in data) onProgress(data.progress);
      else if ('report' in data) resolve(data.report);
      else reject(new Error(data.failure));
    };
    worker.postMessage(task);
  }).finally(() => worker.terminate());
}
