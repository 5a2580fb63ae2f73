#define BANDS 4
#define SQUARE(x) ((x) * (x))
#define NAMED(name) band_##name

int NAMED(at)(float x) {
	return clamp(int(x * float(BANDS)), 0, BANDS - 1);
}
