import type { PublishedProfile } from '#generated/api.ts';
import { bodyOf, type Link } from './link.ts';

export interface ProfileCalls {
  /** The profile in force, with its skills. Fetch it before each task, so that a rollback reaches you. */
  fetchProfile(key: string): Promise<PublishedProfile>;
}

export function profileCalls(link: Link): ProfileCalls {
  return { fetchProfile: (id) => bodyOf(link.GET('/profiles/{id}', { params: { path: { id } } })) };
}
