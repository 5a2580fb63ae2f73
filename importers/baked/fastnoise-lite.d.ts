/** The package has no types of its own. These are the parts that we use. */
declare module 'fastnoise-lite' {
  export default class FastNoiseLite {
    SetSeed(seed: number): void;
    SetFrequency(frequency: number): void;
    SetNoiseType(type: string): void;
    SetFractalType(type: string): void;
    SetFractalOctaves(octaves: number): void;
    SetFractalLacunarity(lacunarity: number): void;
    SetFractalGain(gain: number): void;
    SetFractalWeightedStrength(strength: number): void;
    SetFractalPingPongStrength(strength: number): void;
    SetCellularDistanceFunction(name: string): void;
    SetCellularReturnType(type: string): void;
    SetCellularJitter(jitter: number): void;
    GetNoise(...position: number[]): number;
    /** Moves `point` by one octave of simplex warp, sampled at `position`. */
    _SingleDomainWarpOpenSimplex2Gradient(
      seed: number,
      amplitude: number,
      frequency: number,
      point: { x: number; y: number; z: number },
      isReduced: boolean,
      ...position: number[]
    ): void;
  }
}
