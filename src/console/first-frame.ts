let due: Promise<void> | undefined;

/** Call it right before the first render. */
export function expectFirstFrame(): void {
  // A hidden tab draws no frame.
  if (document.hidden) return;
  due = new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    document.addEventListener('visibilitychange', () => resolve(), { once: true });
  });
}

/** The first render asks for a dozen reads and scripts. None could arrive in time for its frame, so they wait for it. */
export const afterFirstFrame = (): Promise<void> => due ?? Promise.resolve();
