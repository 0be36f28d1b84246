import { createFileRoute } from '@tanstack/react-router';
import { WelcomePage } from '../session/welcome-page.tsx';

export const Route = createFileRoute('/welcome')({ component: WelcomePage });
