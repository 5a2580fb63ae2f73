import '../index.ts';

export { ik2d } from '../../behaviours/ik/stack.ts';
