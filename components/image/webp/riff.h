// The layout of a WebP file, for the decoder and the header component.
#ifndef COMPONENTS_IMAGE_WEBP_RIFF_H_
#define COMPONENTS_IMAGE_WEBP_RIFF_H_

#include "components/sdk/image.h"

enum { kRiffSizeAt = 4, kFormAt = 8, kFirstChunkAt = 12, kChunkHeader = 8 };

// The chunk VP8X, and its flags.
enum { kCanvasAt = 4, kVp8xSize = 10 };
enum { kHasAnimation = 2, kHasExif = 8, kHasAlpha = 16, kHasProfile = 32 };

// The start of the chunk ANMF, and its flags.
enum { kFrameSizeAt = 6, kFrameFlagsAt = 15, kFrameHeader = 16 };
enum { kIsDisposed = 1, kReplaces = 2 };

static inline bool is_named(const uint8_t* at, const char* name) { return load_le32(at) == load_le32((const uint8_t*)name); }

static inline uint32_t load_le24(const uint8_t* at) { return load_le16(at) | (uint32_t)at[2] << 16; }

// With its header and its padding.
static inline uint64_t chunk_length(const uint8_t* chunk) { return ((uint64_t)load_le32(chunk + 4) + kChunkHeader + 1) & ~UINT64_C(1); }

// How much of an EXIF chunk is read. It is as much as a header component can hold.
static inline uint32_t exif_size(const uint8_t* chunk) { return load_le32(chunk + 4) < 1 << 16 ? load_le32(chunk + 4) : 1 << 16; }

#endif
