export { AnimtreeError, FormatError, UnknownNameError } from './base/errors.ts';
