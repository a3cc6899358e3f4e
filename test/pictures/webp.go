package pictures

// ClearWebP makes a lossless WebP of clear pixels that declares some groups of Huffman codes, and uses the last.
// Each code has one symbol, so the pixels take no bits.
func ClearWebP(width, height, groups int) []byte {
	var stream []byte
	count := 0
	put := func(value, bits int) {
		for i := range bits {
			if count%8 == 0 {
				stream = append(stream, 0)
			}
			stream[count/8] |= byte(value>>i&1) << (count % 8)
			count++
		}
	}
	put(0x2f, 8)
	put(width-1, 14)
	put(height-1, 14)
	put(0, 6) // No alpha hint, version 0, no transform and no cache.
	put(1, 1) // An image of group numbers follows,
	put(7, 3) // with the largest tiles,
	put(0, 1) // and no cache.
	for _, symbol := range []int{(groups - 1) % 256, (groups - 1) / 256, 0, 0, 0} {
		put(0b101|symbol<<3, 11)
	}
	for range 5 * groups {
		put(1, 4)
	}
	return RIFFChunk("RIFF", []byte("WEBP"), RIFFChunk("VP8L", stream))
}
