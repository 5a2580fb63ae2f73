import '../index.ts';

export { pathFollow } from '../../behaviours/path-follow.ts';
