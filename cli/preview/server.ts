/** Serves the preview's page and one project's assets, to this computer alone. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { pathFrom } from '../../importers/disk.ts';
import { mimeType } from '../../importers/mime-type.ts';
import { fail } from '../../src/base/errors.ts';
import { printMessage } from '../terminal.ts';
import { watchFolders } from '../watch-folders.ts';
import { ProjectScenes } from './project-scenes.ts';
import type { ChangeEvent, ProjectReply } from './protocol.ts';
import { readThreeModule } from './three-files.ts';

export interface PreviewOptions {
  projectFolder: string;
  /** The scene to show first, as a path in the project. */
  start?: string;
  /** Where the built page is. */
  pageFolder: string;
  /** Where three.js is installed, if anywhere. */
  threeFolder?: string;
  /** The first of these that is free. 0 is any. */
  ports: number[];
}

export interface Preview {
  url: string;
  close(): Promise<void>;
}

const HOST = '127.0.0.1';
/** A project's SVG runs no script, even when it is opened by itself. */
const DATA_POLICY = "default-src 'none'; sandbox";

/** The page reaches nothing but this server, and its only inline script is its import map. */
function pagePolicy(index: string): string {
  const [, importMap = ''] = /<script type="importmap">(.*?)<\/script>/s.exec(index.replaceAll('\r\n', '\n')) ?? [];
  return [
    "default-src 'self'",
    `script-src 'self' 'sha256-${createHash('sha256').update(importMap).digest('base64')}'`,
    ...['img', 'font', 'connect'].map((kind) => `${kind}-src 'self' data: blob:`),
    'worker-src blob:',
    "frame-ancestors 'none'",
  ].join('; ');
}

function head(response: ServerResponse, status: number, type: string, policy = DATA_POLICY): ServerResponse {
  return response.writeHead(status, {
    'Content-Type': type,
    'Content-Security-Policy': policy,
    'Cross-Origin-Resource-Policy': 'same-origin',
    'X-Content-Type-Options': 'nosniff',
    'Cache-Control': 'no-store',
  });
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  head(response, status, 'text/plain; charset=utf-8').end(reason);
}

function send(response: ServerResponse, name: string, content: string | Uint8Array, policy?: string): void {
  head(response, 200, mimeType(name), policy).end(content);
}

/** Another site can point a name of its own at this address, but cannot make the browser hide that name. */
function isLocal({ headers }: IncomingMessage): boolean {
  return /^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(headers.host ?? '');
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return '';
  }
}

async function listen(server: Server, [port, ...others]: number[]): Promise<void> {
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    if (others.length === 0) fail(`Port ${port} is in use. Choose another with --port.`);
    await listen(server, others);
  }
}

export async function startPreview(options: PreviewOptions): Promise<Preview> {
  const { projectFolder, start, pageFolder, threeFolder, ports } = options;
  if (!existsSync(pageFolder)) fail('The preview page has not been built. Run `npm run build`.');
  const page = new Map(readdirSync(pageFolder).map((name) => [`/${name}`, readFileSync(join(pageFolder, name))]));
  const policy = pagePolicy(`${page.get('/index.html')}`);
  const scenes = new ProjectScenes(projectFolder, start, threeFolder !== undefined);
  const listeners = new Set<ServerResponse>();
  const complain = (error: unknown): void => printMessage('error', `${error}`);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!isLocal(request)) return refuse(response, 403, 'The preview answers only to localhost.');
    if (request.method !== 'GET') return refuse(response, 405, 'The preview only reads.');
    const [, route, query] = /^([^?]*)(.*)$/s.exec(request.url ?? '') ?? [];
    const reply = (json: unknown): void => send(response, '.json', JSON.stringify(json));
    if (route === '/api/project') return reply({ name: basename(projectFolder), start } satisfies ProjectReply);
    if (route === '/api/scenes') return reply(await scenes.list());
    if (route === '/api/scene') return reply(await scenes.scene(new URLSearchParams(query).get('path') ?? ''));
    if (route === '/api/changes') {
      head(response, 200, 'text/event-stream').write('retry: 500\n\n');
      listeners.add(response.on('close', () => listeners.delete(response)));
      return;
    }
    const name = route === '/' ? '/index.html' : decoded(route);
    const own = page.get(name) ?? readThreeModule(threeFolder, /^\/three\/(.+)/.exec(name)?.[1] ?? '');
    if (own) return send(response, name, own, policy);
    const media = scenes.media(/^\/media\/\d+\/(.+)$/s.exec(name)?.[1] ?? '');
    return media ? send(response, name, media) : refuse(response, 404, 'There is nothing here.');
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error) => {
      complain(error);
      refuse(response, 500, `animtree failed, which is a bug to report: ${error}`);
    });
  });
  await listen(server, ports);
  const watcher = await watchFolders(
    [projectFolder],
    ({ paths, isStructural }) => {
      const change: ChangeEvent = { paths: Array.from(paths, (path) => pathFrom(projectFolder, path)), isStructural };
      scenes.forget(change);
      for (const listener of listeners) listener.write(`data: ${JSON.stringify(change)}\n\n`);
    },
    complain,
  );
  return {
    url: `http://${HOST}:${(server.address() as AddressInfo).port}/`,
    async close() {
      await Promise.all([watcher.close(), once(server.close(), 'close'), server.closeAllConnections()]);
    },
  };
}
