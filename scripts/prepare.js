// npm runs this after installing in a checkout, before packing, and when installing from a git URL.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { markInstalled } from './installed-stamp.js';

const command = process.env.npm_command;

if (command !== 'pack' && existsSync('node_modules/vite')) markInstalled();
// On standard error, so that `npm pack` prints only its file's name.
if (command !== 'ci') execSync('npm run build', { stdio: ['ignore', 2, 2] });
