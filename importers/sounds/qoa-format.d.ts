declare module 'qoa-format/decode.js' {
  export default function decode(bytes: Uint8Array): { sampleRate: number; channelData: Float32Array[] };
}
