// Lets a fresh clone run any npm script: installs when the lock file differs from the one installed.
import { execSync } from 'node:child_process';
import { isInstalled, markInstalled } from './installed-stamp.js';

if (!isInstalled()) {
  execSync('npm ci --include=dev', { stdio: 'inherit' });
  markInstalled();
}
