package pictures

import "rules_wasm_c/internal/painting"

// The flags of a WebP file's VP8X chunk.
const (
	WebPEXIF    = painting.WebPEXIF
	WebPAlpha   = painting.WebPAlpha
	WebPProfile = painting.WebPProfile
)

// The parts of files that also train the WebP profile.
var (
	EXIF         = painting.EXIF
	RIFFChunk    = painting.RIFFChunk
	WebPChunks   = painting.WebPChunks
	ExtendedWebP = painting.ExtendedWebP
	AnimatedWebP = painting.AnimatedWebP
)

// WebPFrame is a frame of an animation.
type WebPFrame = painting.WebPFrame
