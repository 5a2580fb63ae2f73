/** Runs in the game's page before its own code: takes over the clock, and plays as a person would, by the keys. */
export function installDriver(): void {
  let now = 0;
  let waiting = new Map();
  let requests = 0;
  performance.now = () => now;
  globalThis.requestAnimationFrame = (callback) => waiting.set(++requests, callback) && requests;
  globalThis.cancelAnimationFrame = (request) => waiting.delete(request);

  const find = (path) => game.scene.node().getNodeOrNull(path);
  const key = (code, isDown) => dispatchEvent(new KeyboardEvent(isDown ? 'keydown' : 'keyup', { code }));

  /** Without a GPU the time goes into filling pixels, so most frames are not drawn. */
  function frame(isDrawn) {
    now += 1000 / 30;
    game.renderable = isDrawn;
    const due = waiting;
    waiting = new Map();
    for (const callback of due.values()) callback(now);
  }

  function wait(seconds) {
    for (let left = Math.round(seconds * 30); left > 0; left--) frame(left === 1);
  }

  /** Runs to the right until the game stops it or it has come so far, and jumps at walls and, with care, dangers. */
  function run({ untilX = Infinity, isCareless = false } = {}) {
    key('ArrowRight', true);
    for (let count = 0, held = 0, last = []; count < 1500; count++) {
      const [x, y] = find('Level/Hero').get('position');
      if (x >= untilX || game.scene.paused || !find('Level/Hud').get('visible')) break;
      const isPitAhead = find('Level/Ground').call('get_cell_source_id', [Math.floor((x + 14) / 48), 13]) < 0;
      const isSlimeAhead = find('Level/Actors')
        .getChildren()
        .some((actor) => actor.isClass('CharacterBody2D') && Math.abs(actor.get('position:x') - x - 90) < 50);
      const [isStopped, isStanding] = [x - last[0], y - last[1]].map((moved) => Math.abs(moved) < 0.01);
      if (--held === 0) key('Space', false);
      if (held < 0 && isStanding && (isStopped || (!isCareless && (isPitAhead || isSlimeAhead))))
        held = key('Space', true) && 13;
      last = [x, y];
      frame(count % 60 === 0);
    }
    for (const code of ['ArrowRight', 'Space']) key(code, false);
  }

  /** Where a control's middle is in the page. */
  function middleOf(path) {
    const [width, height] = find(path).get('size');
    const { x, y } = game.getContainer(path).toGlobal({ x: width / 2, y: height / 2 });
    return [x, y];
  }

  Object.assign(globalThis, { driver: { wait, run, middleOf, get: (path, property) => find(path)?.get(property) } });
}
