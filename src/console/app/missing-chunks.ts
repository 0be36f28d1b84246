const RELOADED_FOR = 'countersign.reloaded-for';

const entryOf = (page: Document): string | null | undefined =>
  page.querySelector('script[type=module]')?.getAttribute('src');

async function reloadIfReleased(): Promise<void> {
  const page = await (await fetch(document.baseURI, { cache: 'no-store' })).text();
  const entry = entryOf(new DOMParser().parseFromString(page, 'text/html'));
  if (!entry || entry === entryOf(document) || sessionStorage.getItem(RELOADED_FOR) === entry) return;
  sessionStorage.setItem(RELOADED_FOR, entry);
  location.reload();
}

/**
 * A new release removes the chunks that an open page still wants, and reloading fetches the new ones. Drafts
 * survive that. If the server is merely down, the page stays as it is.
 */
export function recoverFromMissingChunks(): void {
  addEventListener('vite:preloadError', () => void reloadIfReleased().catch(() => undefined));
}
