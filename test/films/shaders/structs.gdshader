shader_type canvas_item;

struct Stop {
	vec3 color;
	float at;
};

struct Ramp {
	Stop stops[2];
	bool flat_top;
};

const int COUNT = 3;
const float WEIGHTS[COUNT] = { 0.2, 0.5, 1.0 };
const vec3 INK = vec3(0.1, 0.2, 0.9);

void split(vec2 point, out float across, inout float down) {
	across = point.x;
	down += point.y;
}

float[2] pair(float a) {
	return float[2](a, 1.0 - a);
}

vec3 sample(Ramp ramp, float input) {
	return mix(ramp.stops[0].color, ramp.stops[1].color, smoothstep(ramp.stops[0].at, ramp.stops[1].at, input));
}

void fragment() {
	Ramp ramp;
	ramp.stops[0] = Stop(INK, 0.1);
	ramp.stops[1] = Stop(vec3(1, 1, 0), 0.9);
	float x, y = 0.0;
	split(UV, x, y);
	float[2] both = pair(x);
	float filter = WEIGHTS[int(y * float(WEIGHTS.length()))];
	COLOR.rgb = sample(ramp, both[1]) * filter;
}
