import fc from 'fast-check';

// Property tests are seeded, so that a failure can be run again.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 4603) });
