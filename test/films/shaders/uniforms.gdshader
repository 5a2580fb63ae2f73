shader_type canvas_item;

group_uniforms look;
uniform vec4 tint : source_color = vec4(0.2, 0.4, 0.9, 1.0);
uniform vec3 ink : source_color = vec3(1.0, 0.5, 0.0);
uniform float level : hint_range(0.0, 1.0, 0.1) = 0.5;
group_uniforms;
uniform int steps : hint_enum("None", "One", "Two") = 2;
uniform uint mask = 3u;
uniform bool is_lit = true;
uniform bvec3 channels = bvec3(true, false, true);
uniform ivec2 cell = ivec2(1, 3);
uniform mat2 turn = mat2(vec2(0.0, 1.0), vec2(0.5, 0.0));
uniform mat3 basis = mat3(1.0);
uniform mat4 place = mat4(1.0);
uniform float levels[3];
uniform vec4 palette[2] : source_color;
uniform sampler2D picture : filter_nearest, repeat_enable;
uniform sampler2D dark : hint_default_black;
uniform sampler2D bumps : hint_normal;
global uniform vec4 daylight;
global uniform vec2 wind;
global uniform sampler2D stamp : filter_nearest;
instance uniform vec4 badge : source_color = vec4(0.0, 1.0, 1.0, 1.0);

void fragment() {
	vec3 cells[16] = {
		tint.rgb, ink, vec3(level), vec3(float(steps) / 3.0, float(mask) / 4.0, is_lit ? 1.0 : 0.0),
		vec3(channels), vec3(vec2(cell) / 4.0, 0.0), vec3(turn * vec2(0.8, 0.6), 0.0), basis * vec3(0.9, 0.5, 0.1),
		(place * vec4(0.1, 0.3, 0.5, 1.0)).xyz, vec3(levels[0], levels[1], levels[2]), palette[1].rgb, texture(picture, UV * 4.0).rgb,
		texture(dark, UV).rgb + texture(bumps, UV).rgb, daylight.rgb, vec3(wind, texture(stamp, fract(UV * 4.0)).a), badge.rgb
	};
	COLOR.rgb = cells[int(UV.x * 4.0) + 4 * int(UV.y * 4.0)];
}
