package jp2

import (
	"bufio"
	"encoding/binary"
	"errors"
	"image"
	"io"

	"rules_wasm_c/codecs/internal/pixels"
)

// DecodeConfig reads only the headers. The size is that of the most finely sampled component.
func DecodeConfig(r io.Reader) (image.Config, error) {
	width, height, err := readSize(bufio.NewReader(r))
	return pixels.Config("JPEG 2000", width, height, err)
}

func readSize(r *bufio.Reader) (width, height uint32, err error) {
	if start, _ := r.Peek(len(fileStart)); string(start) == fileStart {
		if err := skipToCodestream(r); err != nil {
			return 0, 0, err
		}
	}
	var siz struct {
		Markers    [4]byte
		_          [4]byte
		End, Start [2]uint32
		_          [16]byte
		Count      uint16
	}
	if err := binary.Read(r, binary.BigEndian, &siz); err != nil || string(siz.Markers[:]) != codestreamStart {
		return 0, 0, err
	}
	components := make([]byte, 3*int(siz.Count))
	_, err = io.ReadFull(r, components)
	side := func(axis int) uint32 {
		step := uint64(255)
		for i := 1 + axis; i < len(components); i += 3 {
			step = min(step, uint64(components[i]))
		}
		if step == 0 || siz.Start[axis] >= siz.End[axis] {
			return 0
		}
		return uint32((uint64(siz.End[axis])+step-1)/step - (uint64(siz.Start[axis])+step-1)/step)
	}
	return side(0), side(1), err
}

func skipToCodestream(r io.Reader) error {
	for {
		var box struct {
			Size uint32
			Kind [4]byte
		}
		err := binary.Read(r, binary.BigEndian, &box)
		left := int64(box.Size) - 8
		if err == nil && box.Size == 1 {
			err = binary.Read(r, binary.BigEndian, &left)
			left -= 16
		}
		if err != nil || string(box.Kind[:]) == "jp2c" {
			return err
		}
		if left < 0 {
			return errors.New("a box before the codestream has no size")
		}
		if _, err := io.CopyN(io.Discard, r, left); err != nil {
			return err
		}
	}
}
