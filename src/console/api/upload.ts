import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { ApiError } from '#core/service/api-error.ts';
import { formatBytes, LIMITS } from '#core/service/limits.ts';
import { pause } from '#console/pause.ts';
import { API_URL, busyForMs } from './client.ts';
import { refreshAll } from './refresh.ts';
import { newIdempotencyKey } from './use-command.ts';

interface Upload {
  path: string;
  file: File;
  query?: Record<string, string>;
}

const TRIES_WHILE_BUSY = 4;

/** By XMLHttpRequest, because fetch does not report the progress of what it sends. */
function sendOnce<Result>(
  { path, file, query }: Upload,
  onProgress: (fraction: number) => void,
): Promise<Result> {
  if (file.size > LIMITS.fileBytes)
    throw new Error(`${file.name} is larger than the limit of ${formatBytes(LIMITS.fileBytes)}.`);
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { withCredentials: true, responseType: 'json' });
    request.open('POST', `${API_URL}${path}?${String(new URLSearchParams({ name: file.name, ...query }))}`);
    request.setRequestHeader('Content-Type', 'application/octet-stream');
    // A fresh key is safe: files are addressed by their content, so sending one again stores nothing more.
    request.setRequestHeader('Idempotency-Key', newIdempotencyKey());
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () => reject(new TypeError('The upload failed.'));
    request.onload = () =>
      request.status < 300
        ? resolve(request.response as Result)
        : reject(new ApiError(request.status, request.response, request.getResponseHeader('Retry-After')));
    request.send(file);
  });
}

export async function sendFile<Result>(
  upload: Upload,
  onProgress: (fraction: number) => void,
): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await sendOnce<Result>(upload, onProgress);
    } catch (error) {
      const pauseMs = busyForMs(error);
      if (pauseMs === undefined || tries === TRIES_WHILE_BUSY) throw error;
      onProgress(0);
      await pause(pauseMs);
    }
  }
}

interface Uploader<Result> {
  /** Like a command's: it gives undefined if it failed, and `error` then says why. */
  run: (upload: Upload) => Promise<Result | undefined>;
  isPending: boolean;
  error: Error | null;
  /** From 0 to 1. */
  progress: number;
}

export function useUpload<Result>(): Uploader<Result> {
  const [progress, setProgress] = useState(0);
  const { mutateAsync, isPending, error } = useMutation({
    onMutate: () => setProgress(0),
    mutationFn: (upload: Upload) => sendFile<Result>(upload, setProgress),
    onSuccess: refreshAll,
  });
  return { run: (upload) => mutateAsync(upload).catch(() => undefined), isPending, error, progress };
}
