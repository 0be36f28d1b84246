import { lazy, Suspense, type ComponentType, type ReactNode } from 'react';
import { Loading } from './states.tsx';

/** A component whose code is fetched when it is first drawn: `lazyComponent(() => import('./x.tsx'), 'X')`. */
export function lazyComponent<Module, Name extends keyof Module>(
  load: () => Promise<Module>,
  name: Name,
  fallback: ReactNode = null,
): Module[Name] {
  const Component = lazy(async () => ({ default: (await load())[name] as ComponentType }));
  const Lazy = (props: object): ReactNode => (
    <Suspense fallback={fallback}>
      <Component {...props} />
    </Suspense>
  );
  return Lazy as Module[Name];
}

/** The same, for one that is large enough to need a sign that it is loading. */
export const lazyPanel: typeof lazyComponent = (load, name) => lazyComponent(load, name, <Loading />);
