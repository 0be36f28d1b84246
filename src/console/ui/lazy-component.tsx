import { useEffect, type ComponentType, type ReactNode } from 'react';
import { afterFirstFrame } from '#console/first-frame.ts';
import { Loading } from './states.tsx';
import { createStore } from './store.ts';

/**
 * A component whose code is fetched when it is first drawn: `lazyComponent(() => import('./x.tsx'), 'X')`.
 * React's own `lazy` would keep the fallback on show for at least 300 ms, however soon the code came.
 */
export function lazyComponent<Module, Name extends keyof Module>(
  load: () => Promise<Module>,
  name: Name,
  fallback: ReactNode = null,
): Module[Name] {
  const outcome = createStore<{ Component?: ComponentType; error?: Error }>({});
  function Lazy(props: object): ReactNode {
    const { Component, error } = outcome.useValue();
    useEffect(() => {
      if (Component) return;
      afterFirstFrame()
        .then(load)
        .then(
          (module) => outcome.set({ Component: module[name] as ComponentType }),
          (error: Error) => outcome.set({ error }),
        );
    }, [Component]);
    if (error) throw error;
    return Component ? <Component {...props} /> : fallback;
  }
  return Lazy as Module[Name];
}

/** The same, for one that is large enough to need a sign that it is loading. */
export const lazyPanel: typeof lazyComponent = (load, name) => lazyComponent(load, name, <Loading />);
