import { AnimtreeError } from '../src/base/errors.ts';

/** A place in a project. Lines and columns count from 1, and binary files have none. */
export interface Place {
  file: string;
  line?: number;
  column?: number;
}

/** As in `res://hero.tscn:12:3`. */
export function formatPlace({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}

/** A file cannot be converted. The message gives the place, then the reason. */
export class ImportError extends AnimtreeError {
  override name = 'ImportError';
  readonly place: Place;
  readonly reason: string;

  constructor(place: Place, reason: string) {
    super(`${formatPlace(place)}: ${reason}`);
    this.place = place;
    this.reason = reason;
  }
}

/** Reports what converts differently from how Godot plays it, or not at all. */
export type Warn = (place: Place, message: string) => void;
