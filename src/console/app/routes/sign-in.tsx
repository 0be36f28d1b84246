import { createFileRoute } from '@tanstack/react-router';
import { anyText, searchParams } from '#console/ui/search-params.ts';
import { SignInPage } from '../session/sign-in-page.tsx';

export const Route = createFileRoute('/sign-in')({
  validateSearch: searchParams({ failure: anyText, next: anyText }),
  component: SignInPage,
});
