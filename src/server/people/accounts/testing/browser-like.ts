import { expectConformingResponse } from '#server/testing/conformance.ts';
import { cookieCaller } from './cookie-caller.ts';

export { PASSWORD, tokenIn } from './cookie-caller.ts';

/** A cookie caller whose every answer is held to openapi.yaml. */
export const visitor = (url, headers = {}) => cookieCaller(url, headers, expectConformingResponse);
