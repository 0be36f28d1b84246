// What happened: the ledger, proofs, audit, metrics, search, webhooks, erasure, and configuration as a file.
import type { Feature } from '#server/platform/feature.ts';
import { feature as audit } from './audit/feature.ts';
import { feature as config } from './config/feature.ts';
import { feature as counts } from './counts/feature.ts';
import { feature as erasure } from './erasure/feature.ts';
import { feature as ledger } from './ledger/feature.ts';
import { feature as metrics } from './metrics/feature.ts';
import { feature as prometheus } from './prometheus/feature.ts';
import { feature as proof } from './proof/feature.ts';
import { feature as search } from './search/feature.ts';
import { feature as webhooks } from './webhooks/feature.ts';

export const oversight: Feature[] = [
  ledger,
  proof,
  audit,
  metrics,
  counts,
  search,
  webhooks,
  erasure,
  prometheus,
  config,
];
