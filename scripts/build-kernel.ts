import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const FLAGS = '-O3 --enable simd --runtime stub --noAssert --importMemory --noExportMemory --memoryBase 16'.split(' ');

/** Hex is longer than base64, but half a kilobyte shorter once it is gzipped. */
async function compileToHex(name: string): Promise<string> {
  let binary: Uint8Array = new Uint8Array();
  const { error, stderr } = await asc.main([`src/kernel/assembly/${name}.ts`, ...FLAGS, '--outFile', 'out.wasm'], {
    writeFile(_name, contents) {
      if (typeof contents !== 'string') binary = contents;
    },
  });
  if (error) throw new Error(`The ${name} does not compile:\n${stderr}`);
  return Buffer.from(binary).toString('hex');
}

/** Compiles the AssemblyScript, and inlines it in a module so that users have no file to serve. */
export async function buildKernel(): Promise<void> {
  const lines = [
    '// Built from assembly/ by `npm run build`.',
    `export const SIMD_BINARY: string = '${await compileToHex('kernel')}';`,
    `export const SKELETON_BINARY: string = '${await compileToHex('skeleton')}';`,
  ];
  writeFileSync('src/kernel/simd-binary.ts', `${lines.join('\n')}\n`);
}
