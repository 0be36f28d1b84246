import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { afterFirstFrame } from '#console/first-frame.ts';
import { Button } from './button.tsx';
import { Notice } from './notice.tsx';
import { Loading } from './states.tsx';
import { createStore } from './store.ts';

interface OverlayProps {
  onClose?: () => void;
}

function failPage(error: Error): never {
  throw error;
}

/**
 * A component whose code is fetched when it is first drawn: `lazyComponent(() => import('./x.tsx'), 'X')`.
 * React's own `lazy` would keep the fallback on show for at least 300 ms, however soon the code came.
 * If the code does not come, the page fails, so that nobody decides on a page with a part missing.
 */
export function lazyComponent<Module, Name extends keyof Module>(
  load: () => Promise<Module>,
  name: Name,
  fallback: ReactNode = null,
  failed: (error: Error, props: OverlayProps) => ReactNode = failPage,
): Module[Name] {
  const loaded = createStore<{ Component?: ComponentType }>({});

  function Lazy(props: object): ReactNode {
    const { Component } = loaded.useValue();
    const [error, setError] = useState<Error>();
    useEffect(() => {
      if (Component) return;
      afterFirstFrame()
        .then(load)
        .then((module) => loaded.set({ Component: module[name] as ComponentType }), setError);
    }, [Component]);
    if (Component) return <Component {...props} />;
    return error ? failed(error, props) : fallback;
  }
  return Lazy as Module[Name];
}

/** The same, for one that is large enough to need a sign that it is loading. */
export const lazyPanel: typeof lazyComponent = (load, name) => lazyComponent(load, name, <Loading />);

/** The same, for a menu or a dialog. The page beneath it is whole, and stays if the code does not come. */
export const lazyOverlay: typeof lazyComponent = (load, name) =>
  lazyComponent(load, name, null, (_error, { onClose }) =>
    createPortal(
      <div className="fixed inset-x-3 top-14 z-50 mx-auto max-w-lg rounded-lg bg-raised shadow-pop">
        <Notice
          tone="bad"
          title="That did not open"
          action={
            <Button autoFocus onClick={onClose}>
              Close
            </Button>
          }
        >
          The server did not answer. When it is back, try again or reload the page.
        </Notice>
      </div>,
      document.body,
    ),
  );
