import { samples } from './catalogue.ts';
import { byId, element } from './dom.ts';

byId('samples').append(
  ...samples.map(({ url, title, description }) =>
    element('a', { href: url, className: 'card' }, element('strong', {}, title), element('p', {}, description)),
  ),
);
