import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Runs a script in an empty project that holds `questions` as a JSON file. Returns the results.json that it writes. */
export function askGodot(script: URL, file: string, questions: unknown): string {
  const folder = mkdtempSync(join(tmpdir(), 'animtree-godot-'));
  try {
    copyFileSync(script, join(folder, 'record.gd'));
    writeFileSync(join(folder, 'project.godot'), '');
    writeFileSync(join(folder, file), JSON.stringify(questions));
    execFileSync(process.env.GODOT ?? 'godot', ['--headless', '--fixed-fps', '60', '--script', 'record.gd'], {
      cwd: folder,
      timeout: 60_000,
    });
    return readFileSync(join(folder, 'results.json'), 'utf8');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
