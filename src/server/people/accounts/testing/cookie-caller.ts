import { apiClient } from '#server/testing/api-client.ts';

export const PASSWORD = 'seven plum kettles';

export const tokenIn = (link) => new URL(link).hash.slice(1);

/** A caller with no token, who keeps the session cookie as a browser would. */
export function cookieCaller(url, headers = {}, inspect = undefined) {
  const api = apiClient(url, undefined, inspect);
  const self = {
    cookie: '',
    get: (path) => api.get(path, { headers: { ...headers, Cookie: self.cookie } }),
    async post(path, body) {
      const answer = await api.post(path, body, { headers: { ...headers, Cookie: self.cookie } });
      self.cookie = answer.headers.get('Set-Cookie')?.split(';')[0] ?? self.cookie;
      return answer;
    },
    signIn: (email, password = PASSWORD, more = {}) => self.post('/sign-in', { email, password, ...more }),
    accept: (link, more = {}) =>
      self.post('/sign-in/link/accept', { token: tokenIn(link), password: PASSWORD, ...more }),
  };
  return self;
}
