// Package imageheader describes a picture with a header component; see components/sdk/header.h.
package imageheader

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"

	"rules_wasm_c/host/qip"
)

// leastRoom is the piece that a reader is offered, so that a run of short segments takes one render.
const leastRoom = 512

// Header describes a picture.
type Header struct {
	Size   image.Point // upright
	Frames int         // 1 for a still picture
	Alpha  bool        // whether the file has a place for it
}

// result is a header_result.
type result struct {
	Width, Height, Frames, Alpha uint32
	Notes, Wanted, Skip          int64
}

func (r result) uniforms() qip.Uniforms {
	return qip.Uniforms{"width": fmt.Sprint(r.Width), "height": fmt.Sprint(r.Height), "frames": fmt.Sprint(r.Frames), "alpha": fmt.Sprint(r.Alpha), "notes": fmt.Sprint(r.Notes)}
}

func (r result) header() Header {
	return Header{image.Pt(int(r.Width), int(r.Height)), int(min(max(r.Frames, 1), math.MaxInt32)), r.Alpha != 0}
}

// Read waits for no byte past the last header that matters, and reads at most 512. The error
// for a bad header is a *qip.Rejection, and for one that is cut before the size io.ErrUnexpectedEOF.
func Read(ctx context.Context, component qip.Lender, file io.Reader) (Header, error) {
	var piece []byte
	for found := (result{Wanted: 1}); ; {
		var err error
		// Between renders, so that a slow reader holds no instance.
		piece, err = nextPiece(file, piece, found.Skip, int(found.Wanted))
		if ended := err == io.EOF || err == io.ErrUnexpectedEOF; ended && found.Width > 0 && found.Height > 0 {
			return found.header(), nil
		} else if ended {
			return Header{}, io.ErrUnexpectedEOF
		} else if err != nil {
			return Header{}, err
		}
		err = component.UseShare(ctx, 1, func(instance *qip.Instance) error {
			output, err := instance.RenderView(ctx, piece, found.uniforms())
			if err == nil {
				_, err = binary.Decode(output, binary.LittleEndian, &found)
			}
			return err
		})
		if err != nil {
			return Header{}, err
		} else if found.Wanted == 0 {
			return found.header(), nil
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
