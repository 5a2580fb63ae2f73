// `npm start`: serves the samples until it is interrupted.
import { serve } from './server.ts';

const FIRST_SAMPLE = 'game/';

const site = await serve({ server: { open: process.stdout.isTTY && FIRST_SAMPLE } });
console.log(`\n  Play the game:    ${site.url}${FIRST_SAMPLE}\n  All the samples:  ${site.url}\n`);
process.once('SIGINT', () => void site.close());
