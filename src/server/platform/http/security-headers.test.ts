import { expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';

it('sends the security headers with an answer, a refusal and an unknown path alike', async () => {
  const { url } = await startTestServer();
  for (const path of ['/healthz', '/api/v1/cases', '/nowhere']) {
    const { headers } = await fetch(url + path);
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'self';.*frame-ancestors 'none'$/);
    expect(headers.get('content-security-policy')).not.toMatch(/script-src |unsafe-eval/);
    expect(headers.get('x-content-type-options')).toBe('nosniff');
    expect(headers.has('strict-transport-security')).toBe(false);
  }
});
