const PRELOAD = new URL('brief-process.js', import.meta.url).href;

/** The globalSetup of Vitest and of Playwright. It reaches their workers, and each process that a test starts. */
export default function tuneBriefProcesses() {
  // The flags are those of Node 20's V8, and a later one may print a complaint about them.
  if (process.version.startsWith('v20.')) process.env.NODE_OPTIONS = withNodeOption(`--import ${PRELOAD}`);
}

export const withNodeOption = (option) => `${process.env.NODE_OPTIONS ?? ''} ${option}`.trim();
