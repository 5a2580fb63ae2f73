/**
 * What a game's script might do to its tree. Every Marker2D reports its `physics` and `idle` steps, and every node its
 * signals. A line acts in a frame, upon one of those reports or at the frame's `start`.
 */
export type Line = readonly [frame: number, upon: string, action: string, ...args: (string | number | boolean)[]];

export const FRAMES = 7;

export const SCENES: Record<string, string> = {
  'level.tscn': `[gd_scene format=3]
[node name="Level" type="Node2D"]
[node name="First" type="Marker2D" parent="."]
[node name="World" type="Node2D" parent="." groups=["places"]]
position = Vector2(10, 20)
[node name="Tree" type="Marker2D" parent="World" groups=["things"]]
[node name="Leaf" type="Marker2D" parent="World/Tree"]
[node name="Menu" type="Marker2D" parent="." groups=["things"]]
process_mode = 2
[node name="Music" type="Marker2D" parent="."]
process_mode = 3
process_priority = -1
[node name="Fuse" type="Timer" parent="."]
wait_time = 0.04
autostart = true
[node name="Last" type="Marker2D" parent="."]
`,
  'shot.tscn': `[gd_scene format=3]
[sub_resource type="Animation" id="fly"]
length = 0.06
tracks/0/type = "value"
tracks/0/path = NodePath("Tip:position")
tracks/0/keys = { "times": PackedFloat32Array(0, 0.06), "transitions": PackedFloat32Array(1, 1), "update": 0, "values": [Vector2(0, 0), Vector2(36, 0)] }
[sub_resource type="AnimationLibrary" id="library"]
_data = { &"fly": SubResource("fly") }
[node name="Shot" type="Node2D" groups=["things"]]
[node name="Player" type="AnimationPlayer" parent="."]
libraries/ = SubResource("library")
autoplay = &"fly"
[node name="Tip" type="Marker2D" parent="."]
`,
};

const spawnUpon = (upon: string, frame = 1): Line[] => [[frame, upon, 'spawn', 'World']];
const freeUpon = (upon: string, path: string): Line[] => [...spawnUpon('start', 0), [2, upon, 'queue_free', path]];

export const SCRIPTS: Record<string, Line[]> = {
  'a spawn before the frame': spawnUpon('start'),
  'a spawn in an earlier physics step': spawnUpon('First physics'),
  'a spawn in an earlier idle step': spawnUpon('First idle'),
  'a spawn in a later idle step': spawnUpon('Last idle'),
  'a spawn by a Timer': spawnUpon('Fuse timeout', 2),
  'a spawn by a timer of the tree': [[0, 'start', 'timer', 0.02, true], ...spawnUpon('timer timeout')],
  'a free before the frame': freeUpon('start', 'World/Shot'),
  'a free in a physics step': freeUpon('First physics', 'World/Shot'),
  'a free in an idle step': freeUpon('First idle', 'World/Shot'),
  'a free by a Timer': freeUpon('Fuse timeout', 'World/Shot'),
  'a free at the end of its own clip': [
    ...spawnUpon('start', 0),
    [3, 'World/Shot/Player animation_finished', 'queue_free', 'World/Shot'],
  ],
  'a free of a branch with a scene in it': freeUpon('First idle', 'World'),
  'a scene that is taken out and put back': [
    ...spawnUpon('start', 0),
    [1, 'First idle', 'remove', 'World/Shot'],
    [4, 'start', 'put_back', 'Last'],
  ],
  'a scene that is moved': [...spawnUpon('start', 0), [2, 'start', 'reparent', 'World/Shot', 'First']],
  'siblings of one name, and their group': [
    [0, 'start', 'spawn', 'World'],
    [0, 'start', 'spawn', 'World', true],
    [0, 'start', 'spawn', 'World/Tree', true],
    [0, 'start', 'spawn', 'World', true],
    [1, 'start', 'queue_free', 'World/Shot2'],
    [1, 'First physics', 'list', 'things'],
    [1, 'First idle', 'list', 'things'],
    [2, 'start', 'spawn', 'World', true],
    [2, 'start', 'list', 'things'],
  ],
  'a pause': [
    ...spawnUpon('start', 0),
    [0, 'start', 'timer', 0.04, true],
    [0, 'start', 'timer', 0.04, false],
    [1, 'start', 'pause', true],
    [2, 'start', 'spawn', 'Music'],
    [4, 'start', 'pause', false],
  ],
  'a pause in mid-step': [
    [1, 'First idle', 'pause', true],
    [3, 'Music physics', 'pause', false],
  ],
  'a mode and a priority that change': [
    ...spawnUpon('start', 0),
    [1, 'start', 'set', 'World', 'process_mode', 4],
    [2, 'start', 'set', 'Last', 'process_priority', -2],
    [3, 'start', 'set', 'World', 'process_mode', 0],
    [4, 'start', 'set', 'First', 'process_physics_priority', 1],
  ],
  'time at half speed': [[-1, 'start', 'time_scale', 0.5], ...spawnUpon('start', 0), [0, 'start', 'timer', 0.02, true]],
};
