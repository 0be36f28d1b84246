import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const STAMP = 'node_modules/.installed-lock';

// The SQLite binding is built for one version of Node, so that is part of what was installed.
const wanted = () =>
  createHash('sha256')
    .update(readFileSync('package-lock.json'))
    .update(process.versions.modules)
    .digest('hex');

export const isInstalled = () => existsSync(STAMP) && readFileSync(STAMP, 'utf8') === wanted();
export const markInstalled = () => writeFileSync(STAMP, wanted());
