import { Script } from 'animtree';
import { Input } from '../engine/input.ts';

/** Pauses the level, and asks what comes next. */
export class Menu extends Script {
  /** The key that opens the menu must not close it in the same frame. */
  wasVisible = false;

  override _physicsProcess(): void {
    if (this.wasVisible && this.getNode('%Resume').get('visible') && Input.isActionJustPressed('pause'))
      this._onResumePressed();
    this.wasVisible = this.node.get<boolean>('visible');
  }

  open(heading: string, detail: string, canResume: boolean): void {
    this.scene.paused = true;
    this.getNode('%Heading').set('text', heading);
    this.getNode('%Detail').set('text', detail);
    this.getNode('%Resume').set('visible', canResume);
    this.node.call('show');
    this.getNode(canResume ? '%Resume' : '%Restart').call('grab_focus');
    this.node.createTween().tweenProperty(this.getNode('Shade'), 'modulate:a', 1, 0.2).from(0);
  }

  _onResumePressed(): void {
    this.node.call('hide');
    this.scene.paused = false;
  }

  _onRestartPressed(): void {
    this.scene.callGroup('main', 'show_level');
  }

  _onQuitPressed(): void {
    this.scene.callGroup('main', 'show_title');
  }
}
