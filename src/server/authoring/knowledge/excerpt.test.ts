import { expect, it } from 'vitest';
import { excerptOf } from './excerpt.ts';

it.each([
  ['## Symptom\n\nsent twice\n\n> Our statement\n> is wrong.', 'sent twice · Our statement is wrong.'],
  ['Check:\n\n- **Layer:** data\n- the queue', 'Check: Layer: data · the queue'],
  ['One line\nand its wrap.\n\n```\nselect 1\n```', 'One line and its wrap. select 1'],
])('gives %j as %j', (markdown, text) => expect(excerptOf(markdown, '')).toBe(text));
