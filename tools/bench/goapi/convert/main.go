// Command convert times one conversion from file to file, as convert_worker.js does in Node.
//
//	convert ours|standard INPUT OUTPUT FORMAT WIDTH
package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"log"
	"os"
	"strconv"
	"time"

	"golang.org/x/image/draw"

	"example.com/codecs/codecs/convert"
	"example.com/codecs/codecs/webp"
)

const quality = 75

func ours(file []byte, to string, width int) ([]byte, error) {
	options := map[string][]convert.Option{
		"webp": {convert.WithQuality(quality), webp.WithSharpYUV(false), webp.WithLowMemory(false)},
		"jpeg": {convert.WithQuality(quality)},
	}[to]
	return convert.Convert(context.Background(), file, to, append(options, convert.WithWidth(uint32(width)))...)
}

// standard takes JPEG to JPEG. Of its filters, Catmull-Rom is the nearest to Lanczos.
func standard(file []byte, _ string, width int) ([]byte, error) {
	picture, err := jpeg.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if whole := picture.Bounds(); width > 0 {
		small := image.NewRGBA(image.Rect(0, 0, width, (whole.Dy()*width+whole.Dx()/2)/whole.Dx()))
		draw.CatmullRom.Scale(small, small.Rect, picture, whole, draw.Src, nil)
		picture = small
	}
	var output bytes.Buffer
	err = jpeg.Encode(&output, picture, &jpeg.Options{Quality: quality})
	return output.Bytes(), err
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	run := map[string]func([]byte, string, int) ([]byte, error){"ours": ours, "standard": standard}[os.Args[1]]
	file, err := os.ReadFile(os.Args[2])
	check(err)
	width, err := strconv.Atoi(os.Args[5])
	check(err)
	for lap, orders := 0, bufio.NewScanner(os.Stdin); orders.Scan(); lap++ {
		start := time.Now()
		output, err := run(file, os.Args[4], width)
		milliseconds := time.Since(start).Seconds() * 1000
		if check(err); lap == 0 {
			check(os.WriteFile(os.Args[3], output, 0o666))
		}
		fmt.Printf("{\"milliseconds\": %f}\n", milliseconds)
	}
}
