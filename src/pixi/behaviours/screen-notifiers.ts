import '../index.ts';
import { screenNotifiers } from '../../behaviours/screen-notifier.ts';
import type { ViewExtra } from '../view-extra.ts';

export const windowNotifiers: ViewExtra = { ...screenNotifiers, needsWindow: true };
