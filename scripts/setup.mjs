// Lets `npm start` and `npm test` work straight after a clone. Plain JavaScript, as nothing is installed yet.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync(new URL('../node_modules/typescript', import.meta.url))) {
  execSync('npm ci --ignore-scripts', { stdio: 'inherit' });
}
