/**
 * Hears from the server what is saved. A browser opens only six connections to one server, so a stream for each tab
 * would leave the sixth with none to load by. One tab at a time holds the stream, and tells the others.
 */
import type { ChangeEvent } from '../protocol.ts';

export type ServerEvent = ChangeEvent | 'connected' | 'lost';

const NAME = 'animtree changes';

export function followChanges(listener: (event: ServerEvent) => void): void {
  const otherTabs = new BroadcastChannel(NAME);
  const announce = (event: ServerEvent): void => {
    otherTabs.postMessage(event);
    listener(event);
  };
  otherTabs.addEventListener('message', ({ data }) => listener(data));
  void navigator.locks.request(NAME, () => {
    const stream = new EventSource('/api/changes');
    stream.addEventListener('open', () => announce('connected'));
    stream.addEventListener('error', () => announce('lost'));
    stream.addEventListener('message', ({ data }) => announce(JSON.parse(data)));
    // The lock passes to another tab when this one closes.
    return new Promise(() => {});
  });
}
