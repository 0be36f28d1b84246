import { createFileRoute } from '@tanstack/react-router';
import { SignedInPage } from '../session/sign-in-page.tsx';

export const Route = createFileRoute('/signed-in')({ component: SignedInPage });
