/**
 * Runs in the page, and notes what a person looking over the shoulder would: each item as it comes on screen,
 * each press with what was under it, and each decision that leaves. It reads only the page, not the app's state.
 */
function watch() {
  const log = (globalThis.witnessed = []);
  let shown = { id: undefined };

  function look() {
    const article = document.querySelector('main article');
    const id = article ? new URL(location.href).searchParams.get('item') : undefined;
    if (article !== shown.article) shown = { article, id, since: performance.now() };
    const hash = article?.querySelector('footer [aria-label^="Hash "]')?.textContent;
    if (hash) shown.hash = hash;
    const buttons = [...(article?.querySelectorAll('footer button') ?? [])];
    if (buttons.length > 0 && !shown.hadButtons) {
      shown.hadButtons = true;
      log.push({ kind: 'drawn', id, wasInert: buttons.every(({ ariaDisabled }) => ariaDisabled === 'true') });
    }
  }
  new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });

  function notePress({ key, repeat, target }) {
    if (repeat) return;
    const { id, hash, since } = shown;
    const isOnControl = Boolean(target.closest?.('footer :is(button, textarea, input, select)'));
    log.push({ kind: 'press', key, id, hash, isOnControl, shownFor: performance.now() - since });
  }
  addEventListener('keydown', notePress, true);
  addEventListener('pointerdown', notePress, true);

  const send = globalThis.fetch;
  globalThis.fetch = (request, ...rest) => {
    const id = /\/([^/]+)\/(decide|approve|resolve|actions|acceptance)$/.exec(request.url)?.[1];
    if (id && request.method === 'POST') log.push({ kind: 'sent', id });
    return send(request, ...rest);
  };
}

/** For `visit`. */
export const WITNESSED = { before: (page) => page.addInitScript(watch) };

export async function witnessed(page, kind) {
  const log = await page.evaluate(() => globalThis.witnessed);
  return kind ? log.filter((entry) => entry.kind === kind) : log;
}
