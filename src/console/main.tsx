import './ui/theme.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/client.ts';
import { recoverFromMissingChunks } from './app/missing-chunks.ts';
import { router } from './app/router.tsx';
import { applyScheme, chosenScheme } from './ui/color-scheme.ts';

applyScheme(chosenScheme());
recoverFromMissingChunks();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <RouterProvider router={router} />
    </QueryClientProvider>
  </StrictMode>,
);
