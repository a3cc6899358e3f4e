// Package imageheader finds a picture's size with a header component; see components/sdk/header.h.
package imageheader

import (
	"context"
	"encoding/binary"
	"image"
	"io"
	"strconv"

	"rules_wasm_c/host/qip"
)

// leastRoom is the piece that a reader is offered, so that a run of short segments takes one render.
const leastRoom = 512

// result is a header_result.
type result struct {
	Width, Height       uint32
	Wanted, Skip, Notes int64
}

// Size returns the size of the upright picture. It waits for no byte past the header, and reads at most 512.
// The error for a bad header is a *qip.Rejection, and for a cut one io.ErrUnexpectedEOF.
func Size(ctx context.Context, header *qip.Pool, file io.Reader) (image.Point, error) {
	var piece []byte
	for found := (result{Wanted: 1}); ; {
		var err error
		// Between renders, so that a slow reader holds no instance.
		if piece, err = nextPiece(file, piece, found.Skip, int(found.Wanted)); err == io.EOF {
			return image.Point{}, io.ErrUnexpectedEOF
		} else if err != nil {
			return image.Point{}, err
		}
		output, err := header.Render(ctx, piece, qip.Uniforms{"notes": strconv.FormatInt(found.Notes, 10)})
		if err == nil {
			_, err = binary.Decode(output, binary.LittleEndian, &found)
		}
		if err != nil {
			return image.Point{}, err
		} else if found.Wanted == 0 {
			return image.Pt(int(found.Width), int(found.Height)), nil
		}
	}
}

// nextPiece moves on from the start of the last piece, and returns at least the wanted bytes.
func nextPiece(file io.Reader, last []byte, skip int64, wanted int) ([]byte, error) {
	if beyond := skip - int64(len(last)); beyond > 0 {
		if _, err := io.CopyN(io.Discard, file, beyond); err != nil {
			return nil, err
		}
	}
	piece := make([]byte, max(wanted, leastRoom))
	kept := copy(piece, last[min(skip, int64(len(last))):])
	read, err := io.ReadAtLeast(file, piece[kept:], wanted-kept)
	return piece[:kept+read], err
}
