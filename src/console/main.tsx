import './ui/theme.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/client.ts';
import { recoverFromMissingChunks } from './app/missing-chunks.ts';
import { router } from './app/router.tsx';
import { expectFirstFrame } from './first-frame.ts';
import { applyScheme, chosenScheme } from './ui/color-scheme.ts';
import { pause } from './pause.ts';

const PATIENCE_MS = 500;

applyScheme(chosenScheme());
recoverFromMissingChunks();

function render(): void {
  const root = createRoot(document.getElementById('root') as HTMLElement);
  expectFirstFrame();
  flushSync(() =>
    root.render(
      <StrictMode>
        <QueryClientProvider client={queryClient}>
          <RouterProvider router={router} />
        </QueryClientProvider>
      </StrictMode>,
    ),
  );
}

// One render draws the whole page, unless its script is slow enough to need a sign that it is loading.
void Promise.race([router.load(), pause(PATIENCE_MS)]).then(render);
