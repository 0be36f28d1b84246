import { API_URL } from '#console/api/client.ts';
import { storedInBrowser } from './stored-in-browser.ts';

export interface FoundBreak {
  reason: string;
  found_at: string;
  /** A break that this browser saw for itself is not taken back on the server's word. */
  by: 'browser' | 'server';
}

/** The last break that a check found, until a check finds the chain whole again. */
export const [useFoundBreak, rememberBreak] = storedInBrowser<FoundBreak>(`countersign.break.${API_URL}`);
