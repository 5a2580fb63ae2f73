import { AnimationNodeOneShot, Script } from 'animtree';

export class Title extends Script {
  /** The fox's AnimationTree reads this. */
  airborne = false;

  override _ready(): void {
    this.getNode('%Play').call('grab_focus');
  }

  _onPlayPressed(): void {
    this.scene.callGroup('main', 'show_level');
  }

  _onWaveTimerTimeout(): void {
    this.getAnimationTree('Fox/AnimationTree').set(
      'parameters/Wave/request',
      AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE,
    );
  }
}
