/**
 * Moves the particles by one step. Each influence is one pass over the whole pool, and runs only if the emitter uses it.
 * Forces change a particle's velocity, which it keeps. Drift moves it besides, and is worked out anew in each step.
 */
import { clamp } from '../values/approx.ts';
import { TAU } from '../values/wrap.ts';
import { DRAW_UNIT, draw, Purpose } from './chance.ts';
import { type EmitterDescription, isUsed, type Turbulence } from './description.ts';
import { type Pool, Scratch } from './pool.ts';
import type { ParticleStep } from './step.ts';
import { sampleFlow } from './turbulence.ts';

/** Godot's friction is that of a particle of 50 grams. */
const FRICTION = 0.05;
/** Turbulence also speeds a particle up, by up to this share. */
const GUST = 0.2;
/** A particle this near to the pivot has no direction from it. */
const AT_PIVOT = 0.01;

const scratch = /* @__PURE__ */ new Scratch('progress', 'first', 'second', 'driftX', 'driftY');
type MotionColumns = ReturnType<typeof scratch.for>;

const flow = /* @__PURE__ */ new Float64Array(3);

function pushAhead(
  { pool, description }: ParticleStep,
  seconds: Float64Array,
  { progress, first }: MotionColumns,
): void {
  const { velocityX, velocityY, velocityZ } = pool;
  pool.evaluate(first, description.motion.linearAccel, progress);
  for (let i = 0; i < pool.size; i++) {
    const speed = Math.sqrt(velocityX[i] * velocityX[i] + velocityY[i] * velocityY[i] + velocityZ[i] * velocityZ[i]);
    const factor = speed > 0 ? 1 + (first[i] * seconds[i]) / speed : 1;
    velocityX[i] *= factor;
    velocityY[i] *= factor;
    velocityZ[i] *= factor;
  }
}

function pull({ pool, description }: ParticleStep, seconds: Float64Array): void {
  const { velocityX, velocityY, velocityZ } = pool;
  const { gravity } = description.motion;
  const x = gravity[0];
  const y = gravity[1];
  const z = description.isPlanar ? 0 : gravity[2];
  for (let i = 0, { size } = pool; i < size; i++) {
    velocityX[i] += x * seconds[i];
    velocityY[i] += y * seconds[i];
    if (z !== 0) velocityZ[i] += z * seconds[i];
  }
}

/** Away from the emitter, and around it. In three dimensions the way around is at right angles to gravity, and so unseen. */
function pushFromEmitter(
  { pool, description, frame }: ParticleStep,
  seconds: Float64Array,
  columns: MotionColumns,
): void {
  const { x, y, velocityX, velocityY, velocityZ } = pool;
  const { progress, first: radial, second: tangential } = columns;
  const { motion, isPlanar } = description;
  const { gravity } = motion;
  pool.evaluate(radial, motion.radialAccel, progress);
  pool.evaluate(tangential, motion.tangentialAccel, progress);
  for (let i = 0; i < pool.size; i++) {
    const outX = x[i] - frame[4];
    const outY = y[i] - frame[5];
    const distance = Math.sqrt(outX * outX + outY * outY);
    if (distance === 0) continue;
    const scale = seconds[i] / distance;
    const around = isPlanar ? tangential[i] : 0;
    velocityX[i] += (outX * radial[i] - outY * around) * scale;
    velocityY[i] += (outY * radial[i] + outX * around) * scale;
    if (!isPlanar)
      velocityZ[i] += Math.sign(outX * gravity[1] - outY * gravity[0] || -outX) * tangential[i] * seconds[i];
  }
}

function damp({ pool, description }: ParticleStep, seconds: Float64Array, { progress, first }: MotionColumns): void {
  const { velocityX, velocityY, velocityZ, size } = pool;
  const { damping, isFriction } = description.motion;
  pool.evaluate(first, damping, progress);
  for (let i = 0; i < size; i++) {
    const alongX = velocityX[i];
    const alongY = velocityY[i];
    const alongZ = velocityZ[i];
    const speed = Math.sqrt(alongX * alongX + alongY * alongY + alongZ * alongZ);
    const loss = isFriction ? first[i] * seconds[i] * FRICTION * speed : (first[i] * seconds[i]) / speed;
    if (!(loss > 0)) continue;
    const factor = loss < 1 ? 1 - loss : 0;
    velocityX[i] = alongX * factor;
    velocityY[i] = alongY * factor;
    velocityZ[i] = alongZ * factor;
  }
}

function orbit({ pool, description, frame }: ParticleStep, seconds: Float64Array, columns: MotionColumns): void {
  const { x, y } = pool;
  const { progress, first, driftX, driftY } = columns;
  pool.evaluate(first, description.motion.orbit, progress);
  for (let i = 0; i < pool.size; i++) {
    if (seconds[i] === 0) continue;
    const sine = Math.sin(first[i] * seconds[i]);
    const shortfall = Math.cos(first[i] * seconds[i]) - 1;
    const chordX = (x[i] - frame[4]) * shortfall + (y[i] - frame[5]) * sine;
    const chordY = (y[i] - frame[5]) * shortfall - (x[i] - frame[4]) * sine;
    if (description.conventions.orbitIsVelocity) {
      driftX[i] += (frame[0] * chordX + frame[2] * chordY) / seconds[i];
      driftY[i] += (frame[1] * chordX + frame[3] * chordY) / seconds[i];
    } else {
      x[i] += chordX;
      y[i] += chordY;
    }
  }
}

/** A particle that drifts inwards stops at the pivot. One that starts on it leaves in a direction of its own. */
function driftFromPivot(
  { pool, description, frame }: ParticleStep,
  seconds: Float64Array,
  columns: MotionColumns,
): void {
  const { progress, first, driftX, driftY } = columns;
  const { radialVelocity, pivot } = description.motion;
  const pivotX = frame[0] * pivot[0] + frame[2] * pivot[1] + frame[4];
  const pivotY = frame[1] * pivot[0] + frame[3] * pivot[1] + frame[5];
  pool.evaluate(first, radialVelocity, progress);
  for (let i = 0; i < pool.size; i++) {
    if (seconds[i] === 0) continue;
    const outX = pool.x[i] - pivotX;
    const outY = pool.y[i] - pivotY;
    const distance = Math.sqrt(outX * outX + outY * outY);
    const speed = Math.max(first[i], -distance / seconds[i]);
    const bearing = distance > AT_PIVOT ? 0 : draw(pool.seed[i] | 0, Purpose.scatter) * DRAW_UNIT * TAU;
    driftX[i] += speed * (distance > AT_PIVOT ? outX / distance : Math.cos(bearing));
    driftY[i] += speed * (distance > AT_PIVOT ? outY / distance : Math.sin(bearing));
  }
}

/** Turns velocity and drift part of the way towards the flow. As in Godot, the share is for a step of any length. */
function stir(step: ParticleStep, turbulence: Turbulence, seconds: Float64Array, columns: MotionColumns): void {
  const { pool } = step;
  const { velocityX, velocityY, velocityZ } = pool;
  const { progress, first, driftX, driftY } = columns;
  pool.evaluate(first, turbulence.influence, progress);
  for (let i = 0; i < pool.size; i++) {
    if (seconds[i] === 0) continue;
    flow[0] = pool.x[i];
    flow[1] = pool.y[i];
    sampleFlow(flow, turbulence, step);
    const kept = 1 - clamp(first[i], 0, 1);
    const taken = (1 - kept) * (1 + GUST * kept);
    const speed = Math.sqrt(velocityX[i] * velocityX[i] + velocityY[i] * velocityY[i] + velocityZ[i] * velocityZ[i]);
    const drift = Math.sqrt(driftX[i] * driftX[i] + driftY[i] * driftY[i]);
    velocityX[i] = velocityX[i] * kept + flow[0] * speed * taken;
    velocityY[i] = velocityY[i] * kept + flow[1] * speed * taken;
    velocityZ[i] = velocityZ[i] * kept + flow[2] * speed * taken;
    driftX[i] = driftX[i] * kept + flow[0] * drift * taken;
    driftY[i] = driftY[i] * kept + flow[1] * drift * taken;
  }
}

/** For particles with no drift, whose speed and heading nothing asks for. */
function coast({ x, y, velocityX, velocityY, size }: Pool, seconds: Float64Array): void {
  for (let i = 0; i < size; i++) {
    const time = seconds[i];
    x[i] += velocityX[i] * time;
    y[i] += velocityY[i] * time;
  }
}

function onlyCoasts({ motion, look }: EmitterDescription): boolean {
  const drifts =
    motion.directionalVelocity || motion.turbulence || isUsed(motion.orbit) || isUsed(motion.radialVelocity);
  return !drifts && !motion.speedLimit && !look.sizeBySpeed && look.orientation !== 'velocity';
}

function travel({ pool, description }: ParticleStep, seconds: Float64Array, columns: MotionColumns): void {
  const { x, y, velocityX, velocityY, velocityZ, headingX, headingY } = pool;
  const { progress, first: limit, driftX, driftY } = columns;
  const { motion, look, isPlanar } = description;
  const isLimited = motion.speedLimit !== undefined;
  const isAligned = look.orientation === 'velocity';
  const needsSpeed = isLimited || look.sizeBySpeed !== undefined;
  if (motion.speedLimit) pool.evaluate(limit, motion.speedLimit, progress);
  for (let i = 0; i < pool.size; i++) {
    const alongX = velocityX[i] + driftX[i];
    const alongY = velocityY[i] + driftY[i];
    let time = seconds[i];
    if (needsSpeed) {
      const speed = Math.sqrt(alongX * alongX + alongY * alongY + (isPlanar ? 0 : velocityZ[i] * velocityZ[i]));
      pool.speed[i] = isLimited ? Math.min(speed, Math.abs(limit[i])) : speed;
      if (speed > 0) time *= pool.speed[i] / speed;
    }
    x[i] += alongX * time;
    y[i] += alongY * time;
    if (isAligned && (alongX !== 0 || alongY !== 0)) {
      headingX[i] = alongX;
      headingY[i] = alongY;
    }
  }
}

/** `seconds` has the length of the step for each place: less for a newborn, and 0 for an empty one. */
export function moveParticles(step: ParticleStep, seconds: Float64Array): void {
  const { pool, description } = step;
  const { motion } = description;
  const columns = scratch.for(pool);
  const { progress, driftX, driftY } = columns;
  const coasts = onlyCoasts(description);
  const { linearAccel, radialAccel, tangentialAccel, damping } = motion;
  const hasCurves = linearAccel.curve || radialAccel.curve || tangentialAccel.curve || damping.curve;
  if (hasCurves || !coasts) pool.measureProgress(progress, description.timing);

  if (isUsed(motion.linearAccel)) pushAhead(step, seconds, columns);
  pull(step, seconds);
  if (isUsed(motion.radialAccel) || isUsed(motion.tangentialAccel)) pushFromEmitter(step, seconds, columns);
  if (isUsed(motion.damping)) damp(step, seconds, columns);
  if (coasts) {
    coast(pool, seconds);
    return;
  }

  if (motion.directionalVelocity) {
    pool.evaluate(driftX, motion.directionalVelocity[0], progress);
    pool.evaluate(driftY, motion.directionalVelocity[1], progress);
  } else {
    driftX.fill(0, 0, pool.size);
    driftY.fill(0, 0, pool.size);
  }
  if (isUsed(motion.orbit)) orbit(step, seconds, columns);
  if (isUsed(motion.radialVelocity)) driftFromPivot(step, seconds, columns);
  if (motion.turbulence) stir(step, motion.turbulence, seconds, columns);
  travel(step, seconds, columns);
}
