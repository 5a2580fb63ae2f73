/**
 * Puts the navigation, the title and the description at the top of a sample's page, and shows any error there.
 * A sample is a folder with an `index.html` like this one:
 *
 *     <title>Crowd</title>
 *     <meta name="description" content="One sentence on what it shows.">
 *     <link rel="stylesheet" href="../shared/style.css">
 *     <script type="module" src="../shared/shell.ts"></script>
 *     <script type="module" src="main.ts"></script>
 *     <main><div id="stage"></div><aside>controls, and a <dl> of read-outs</aside></main>
 */
import { samples } from './catalogue.ts';
import { element } from './dom.ts';

const current = samples.find(({ url }) => location.pathname.startsWith(url));
const links = samples.map((sample) =>
  element('a', { href: sample.url, ariaCurrent: sample === current ? 'page' : null }, sample.title),
);
const alert = element('p', { role: 'alert', hidden: true });
const heading = current ? [element('h1', {}, current.title), element('p', {}, current.description)] : [];

document.head.append(element('link', { rel: 'icon', href: '/shared/icon.svg' }));
document.body.prepend(
  element('nav', {}, element('a', { href: '/', className: 'brand' }, 'animtree'), ...links),
  element('header', {}, ...heading, alert),
);

function report(cause: unknown): void {
  alert.hidden = false;
  alert.textContent = String(cause);
}

addEventListener('error', (event) => report(event.message));
addEventListener('unhandledrejection', (event) => report(event.reason));
