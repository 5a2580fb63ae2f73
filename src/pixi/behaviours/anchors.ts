import '../index.ts';

export { anchors } from '../../behaviours/control.ts';
