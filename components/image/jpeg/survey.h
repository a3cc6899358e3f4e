// Finds from a JPEG's bytes that it is cut, before libjpeg makes room for the picture that it claims.
#ifndef COMPONENTS_IMAGE_JPEG_SURVEY_H_
#define COMPONENTS_IMAGE_JPEG_SURVEY_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Each takes the rest of a file, from the start of a scan's data.

// Tests whether the scan has at least `wanted` bytes.
bool scan_has_bytes(const uint8_t* data, size_t size, size_t wanted);

// May take other bytes for the marker, but never misses it.
bool has_end_marker(const uint8_t* data, size_t size);

#endif
