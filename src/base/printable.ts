/** Names come from users' files, and must not reach a terminal as control codes. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Where a warning goes if the game gives no `onWarning`. */
export function warnOnConsole(message: string): void {
  console.warn(`animtree: ${printable(message)}`);
}
