shader_type canvas_item;

varying flat int corner_count;
varying vec2 spot;
varying float ends[2];

void vertex() {
	corner_count = 4;
	spot = VERTEX / 28.0;
	ends[0] = UV.x;
	ends[1] = 1.0 - UV.y;
}

void fragment() {
	if (distance(spot, vec2(0.5)) < 0.15) discard;
	float sum = 0.;
	for (int i = 0; i < 9; i++) {
		if (i == 1) continue;
		else if (i > corner_count) break;
		sum += .1f;
	}
	uint bits = 0xF0u >> 4u;
	while (bits > 3u) bits /= 2u;
	do { sum *= 1.5; } while (sum < 0.5);
	switch (int(ends[0] * 3.0)) {
		case 0:
			COLOR.rgb = vec3(sum, 0, 0);
			break;
		case 1:
			sum = ends[1];
		default:
			COLOR.rgb = vec3(0.0, sum, bits == 3u ? max(spot.y, 0) : 0.0);
			break;
	}
	COLOR.r += pow(sin(PI / 6.0), 2) + clamp(dFdy(spot.y) * 7.0, -1, 1);
}
