package libraries

import (
	"encoding/hex"
	"slices"
	"testing"

	"rules_wasm_c/test/libraries/lz4"
	"rules_wasm_c/test/libraries/zstd"
)

const hello = "hello hello hello hello hello hello hello hello"

func startLZ4(t *testing.T) *lz4.Instance {
	i := must(lz4.New(ctx))
	watchHeap(t, i.Raw().ArenaLiveBytes, i.Close)
	return i
}

func TestLZ4PacksAndUnpacksABlock(t *testing.T) {
	i := startLZ4(t)
	block := make([]byte, must(i.LZ4CompressBound(ctx, int32(len(hello)))))
	block = block[:must(i.LZ4CompressDefault(ctx, []byte(hello), block))]
	// Six literals, a match of 36 bytes at a distance of 6, and the five literals with which every block ends.
	equal(t, string(block), "\x6fhello \x06\x00\x11\x50hello")

	text := make([]byte, 99)
	equal(t, string(text[:must(i.LZ4DecompressSafe(ctx, block, text))]), hello)
	reports(t, failure(i.LZ4DecompressSafe(ctx, block, text[:9])), "LZ4_decompress_safe failed")
	reports(t, failure(i.LZ4CompressDefault(ctx, []byte(long), text)), "LZ4_compress_default failed")
}

// unpackFrame streams, through buffers that are smaller than a block.
func unpackFrame(i *lz4.Instance, frame []byte) (string, error) {
	stream := must(i.LZ4FCreateDecompressionContext(ctx))
	defer stream.Close()
	var text []byte
	for room := make([]byte, 10000); ; {
		wanted, written, read, err := i.LZ4FDecompress(ctx, stream, room, frame[:min(len(frame), 100)])
		if text, frame = append(text, room[:written]...), frame[read:]; wanted == 0 || err != nil {
			return string(text), err
		}
	}
}

func TestLZ4StreamsAFrameAndChecksItsSum(t *testing.T) {
	i := startLZ4(t)
	options := &lz4.LZ4FPreferencesT{CompressionLevel: 9, FrameInfo: lz4.LZ4FFrameInfoT{ContentChecksumFlag: lz4.LZ4F_contentChecksumEnabled}}
	frame := make([]byte, must(i.LZ4FCompressFrameBound(ctx, uint32(len(long)), options)))
	frame = frame[:must(i.LZ4FCompressFrame(ctx, frame, []byte(long), options))]
	equal(t, hex.EncodeToString(frame[:7]), "04224d1844405e")
	equal(t, must(unpackFrame(i, frame)), long)

	frame[len(frame)-1]++
	reports(t, failure(unpackFrame(i, frame)), "LZ4F_decompress: ERROR_contentChecksum_invalid")
	reports(t, failure(i.LZ4FCompressFrame(ctx, frame, []byte(long), nil)), "ERROR_dstMaxSize_tooSmall")
}

func startZstd(t *testing.T) *zstd.Instance {
	i := must(zstd.New(ctx))
	watchHeap(t, i.Raw().ArenaLiveBytes, i.Close)
	return i
}

func TestZstdWritesTheFrameThatItsProgramDoes(t *testing.T) {
	i := startZstd(t)
	frame, text := make([]byte, 99), make([]byte, 99)
	frame = frame[:must(i.ZSTDCompress(ctx, frame, []byte(hello), 3))]
	equal(t, hex.EncodeToString(frame), "28b52ffd202f6500003068656c6c6f200100029522")
	equal(t, must(i.ZSTDGetFrameContentSize(ctx, frame)), uint64(len(hello)))
	equal(t, string(text[:must(i.ZSTDDecompress(ctx, text, frame))]), hello)
	reports(t, failure(i.ZSTDDecompress(ctx, text[:9], frame)), "ZSTD_decompress: Destination buffer is too small")
	reports(t, failure(i.ZSTDDecompress(ctx, text, []byte(long))), "Unknown frame descriptor")
}

func TestZstdKeepsSettingsAndADictionaryInItsContexts(t *testing.T) {
	i := startZstd(t)
	packer, unpacker := must(i.ZSTDCreateCCtx(ctx)), must(i.ZSTDCreateDCtx(ctx))
	defer packer.Close()
	defer unpacker.Close()
	must(i.ZSTDCCtxSetParameter(ctx, packer, zstd.ZSTD_c_checksumFlag, 1))
	reports(t, failure(i.ZSTDCCtxSetParameter(ctx, packer, zstd.ZSTD_c_windowLog, 99)), "Parameter is out of bound")
	must(i.ZSTDCCtxLoadDictionary(ctx, packer, []byte(hello)))

	want := slices.Concat([]byte(hello), []byte(long))
	frame, text := make([]byte, must(i.ZSTDCompressBound(ctx, uint32(len(want))))), make([]byte, len(want))
	frame = frame[:must(i.ZSTDCompress2(ctx, packer, frame, want))]
	reports(t, failure(i.ZSTDDecompressDCtx(ctx, unpacker, text, frame)), "Data corruption detected")
	must(i.ZSTDDCtxLoadDictionary(ctx, unpacker, []byte(hello)))
	equal(t, text[:must(i.ZSTDDecompressDCtx(ctx, unpacker, text, frame))], want)
}
