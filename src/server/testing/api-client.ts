import { randomUUID } from 'node:crypto';

/**
 * Plain HTTP as one caller. A command gets a fresh key unless `key` says otherwise (null sends none).
 * `inspect` sees every answer.
 */
export function apiClient(url, token, inspect = () => {}) {
  async function send(method, path, body, { key = randomUUID(), headers = {} } = {}) {
    const isRaw = typeof body === 'string' || body instanceof Uint8Array;
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      redirect: 'manual',
      body: isRaw || body === undefined ? body : JSON.stringify(body),
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(method !== 'GET' && {
          'Content-Type': 'application/json',
          ...(key && { 'Idempotency-Key': key }),
        }),
        ...headers,
      },
    });
    const text = await response.text();
    const isJson = /application\/(problem\+)?json/.test(response.headers.get('Content-Type') ?? '');
    const answer = {
      status: response.status,
      headers: response.headers,
      body: isJson ? JSON.parse(text) : text,
    };
    inspect(method, path, answer);
    return answer;
  }

  /** The body of a call that must succeed. */
  async function must(method, path, body) {
    const answer = await send(method, path, body);
    if (answer.status >= 300)
      throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  return {
    get: (path, options) => send('GET', path, undefined, options),
    post: (path, body, options) => send('POST', path, body, options),
    read: (path) => must('GET', path),
    run: (path, body) => must('POST', path, body),
  };
}

/** The steps that most tests begin with, for any `as(persona)`. */
export function shortcuts(as) {
  const openCase = (fields = {}) =>
    as('agent').run('/cases', { module: 'support', title: 'Premium is wrong', ...fields });
  return {
    openCase,
    async openGate(fields = {}, caseId = undefined) {
      const id = caseId ?? (await openCase()).id;
      return as('agent').run(`/cases/${id}/gates`, { packet: { title: 'Correct the premium' }, ...fields });
    },
    /** Decides a gate as it was given, stale or not. */
    decide: (persona, { id, row_version, artefact_hash }, decision = 'approve', reason = undefined) =>
      as(persona).post(`/gates/${id}/decide`, { decision, reason, row_version, artefact_hash }),
    async act(caseId, action, fields = {}) {
      const { row_version } = await as('engineer').read(`/cases/${caseId}`);
      return as('engineer').post(`/cases/${caseId}/actions`, { action, row_version, ...fields });
    },
    say: (caseId, text) =>
      as('agent').run(`/cases/${caseId}/messages`, { kind: 'progress', payload: { text } }),
    advanceClock: (seconds) => as('admin').run('/mock/clock', { advance_s: seconds }),
    async records() {
      const lines = (await as('auditor').read('/control/ledger/export')).trim().split('\n');
      return lines.map((line) => JSON.parse(line));
    },
  };
}
