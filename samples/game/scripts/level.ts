import { Script, Tween } from 'animtree';
import GEM from '../../godot/game/gem.tscn';
import SLIME from '../../godot/game/slime.tscn';
import { Area2D, addSolid } from '../engine/physics.ts';
import { Gem } from './gem.ts';
import { Hero } from './hero.ts';
import { Hud } from './hud.ts';
import { Lantern } from './lantern.ts';
import { Menu } from './menu.ts';
import { Slime } from './slime.ts';

export class Level extends Script {
  gems = 0;

  readonly hero = Hero.attach(this.getNode('Hero'));
  readonly hud = Hud.attach(this.getNode('Hud'));
  readonly menu = Menu.attach(this.getNode('Menu'));
  /** Each slime has swallowed one. */
  readonly allGems = this.getNode('GemSpots').getChildren().length + this.getNode('SlimeSpots').getChildren().length;

  override _ready(): void {
    // In Godot, the engine does these three by itself.
    for (const path of ['Ground', 'Walls']) addSolid(this.getNode(path));
    for (const lantern of this.getNode('Lanterns').getChildren()) Lantern.attach(lantern);
    Area2D.attach(this.getNode('Goal'));

    for (const spot of this.getNode('GemSpots').getChildren()) this.spawnGem(spot.get('position'));
    for (const spot of this.getNode('SlimeSpots').getChildren()) {
      const slime = Slime.spawn(SLIME, this.getNode('Actors'), { position: spot.get('position') });
      slime.node.on('squashed', (at) => this.dropGem(at as number[]));
    }
  }

  spawnGem(at: number[]): Gem {
    const gem = Gem.spawn(GEM, this.getNode('Actors'), { position: at });
    gem.node.on('collected', () => this._onGemCollected());
    return gem;
  }

  dropGem(at: number[]): void {
    const gem = this.spawnGem(at).node;
    const tween = gem.createTween().setTrans(Tween.TRANS_BACK).setEase(Tween.EASE_OUT);
    tween.tweenProperty(gem, 'position:y', at[1] - 40, 0.5);
  }

  score(): string {
    return `${this.gems} of ${this.allGems} gems`;
  }

  _onGemCollected(): void {
    this.gems += 1;
    this.hud.showGems(this.gems);
  }

  _onLanternLit([x, y]: number[]): void {
    this.hero.checkpoint = { x, y };
  }

  _onHeroHeartsChanged(hearts: number): void {
    this.hud.showHearts(hearts);
    if (hearts === 0) this.menu.open('Lost in the dark', this.score(), false);
  }

  _onPauseRequested(): void {
    this.menu.open('Paused', this.score(), true);
  }

  _onGoalBodyEntered(): void {
    this.hero.hasControl = false;
    this.getAnimationPlayer('Cutscene').play('ending');
  }

  _onCutsceneAnimationFinished(): void {
    this.menu.open('The beacon is lit!', this.score(), false);
  }
}
