shader_type canvas_item;

#include "bands.gdshaderinc"
#include "res://bands.gdshaderinc"

#if defined(BANDS) && BANDS * 2 > 7
#define GREEN 0.8
#elif BANDS > 0
#define GREEN 0.4
#else
#error There are no bands.
#endif

#define BLEND(a, b) \
	mix(a, b, \
	SQUARE(UV.y))
#undef BANDS
#ifndef BANDS
const float BLUE = 1.0;
#endif

void fragment() {
	/* A comment may hold
	#error anything. */
	COLOR = vec4(float(band_at(UV.x)) / 3.0, GREEN, BLEND(0.0, BLUE), 1.0);
}
