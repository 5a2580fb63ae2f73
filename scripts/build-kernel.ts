import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

/** Compiles the AssemblyScript kernel, and inlines it in a module so that users have no file to serve. */
export async function buildKernel(): Promise<void> {
  let binary: Uint8Array = new Uint8Array();
  const flags =
    '-O3 --enable simd --runtime stub --noAssert --importMemory --noExportMemory --memoryBase 16 --outFile kernel.wasm'.split(
      ' ',
    );
  const { error, stderr } = await asc.main(['src/kernel/assembly/kernel.ts', ...flags], {
    writeFile(_name, contents) {
      if (typeof contents !== 'string') binary = contents;
    },
  });
  if (error) throw new Error(`The kernel does not compile:\n${stderr}`);
  // Hex is longer than base64, but half a kilobyte shorter once it is gzipped.
  const hex = Buffer.from(binary).toString('hex');
  writeFileSync(
    'src/kernel/simd-binary.ts',
    `// Built from assembly/kernel.ts by \`npm run build\`.\nexport const SIMD_BINARY: string = '${hex}';\n`,
  );
}
