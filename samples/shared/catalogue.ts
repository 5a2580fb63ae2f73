/// <reference types="vite/client" />

export interface Sample {
  readonly url: string;
  readonly title: string;
  readonly description: string;
}

const pages = import.meta.glob<string>('../*/index.html', { query: '?raw', import: 'default', eager: true });

/** Every `samples/NAME/index.html`, as its title and description present it. */
export const samples: readonly Sample[] = Object.entries(pages).map(([path, html]) => {
  const page = new DOMParser().parseFromString(html, 'text/html');
  const description = page.querySelector('meta[name=description]')?.getAttribute('content') ?? '';
  return { url: `/${path.split('/')[1]}/`, title: page.title, description };
});
