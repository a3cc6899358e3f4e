// Package work is what every Go contender of the benchmark does, so that they differ only in their libraries.
//
// A contender is a process that is given a folder with the file `text` and the scripts. For each line "JOB SIZE COUNT"
// on its input, it does that job on COUNT pieces of text, and prints "NANOSECONDS ALLOCATIONS ANSWER".
package work

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// Job prepares what is not timed. The function that it returns is timed, and gives an answer on which all contenders agree.
type Job func(pieces [][]byte) (run func() int64)

// Serve keeps only the latest job prepared.
func Serve(jobs map[string]Job) {
	var prepared string
	var run func() int64
	for requests := bufio.NewScanner(os.Stdin); requests.Scan(); {
		if request := requests.Text(); request != prepared {
			var name string
			var size, count int
			Must(fmt.Sscan(request, &name, &size, &count))
			prepared, run = request, jobs[name](readPieces(size, count))
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		start := time.Now()
		answer := run()
		elapsed := time.Since(start)
		runtime.ReadMemStats(&after)
		fmt.Println(elapsed.Nanoseconds(), after.Mallocs-before.Mallocs, answer)
	}
}

func readPieces(size, count int) (pieces [][]byte) {
	file := Must(os.Open(filepath.Join(os.Args[1], "text")))
	defer file.Close()
	for range count {
		piece := make([]byte, size)
		Must(io.ReadFull(file, piece))
		pieces = append(pieces, piece)
	}
	return pieces
}

func script(name string) string { return string(Must(os.ReadFile(filepath.Join(os.Args[1], name)))) }

// Each times a function of every piece, and adds up its answers.
func Each[T any](pieces []T, do func(T) int64) func() int64 {
	return func() (sum int64) {
		for _, piece := range pieces {
			sum += do(piece)
		}
		return sum
	}
}

// Strings copies the pieces.
func Strings(pieces [][]byte) (texts []string) {
	for _, piece := range pieces {
		texts = append(texts, string(piece))
	}
	return texts
}

// Check ends the contender on an error.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must is Check for a function with a result.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Packer fills the start of a slice, and returns that part.
type Packer func(to, from []byte) []byte

// AddCodec adds the jobs NAME-compress and NAME-decompress. Each contender reads its own output.
func AddCodec(jobs map[string]Job, name string, open func() (compress, decompress Packer)) {
	for _, direction := range []string{"compress", "decompress"} {
		jobs[name+"-"+direction] = func(pieces [][]byte) func() int64 {
			compress, decompress := open()
			size := len(pieces[0])
			room, text := make([]byte, size+size/100+100), make([]byte, size)
			var packed [][]byte
			for _, piece := range pieces {
				packed = append(packed, bytes.Clone(compress(room, piece)))
				if !bytes.Equal(decompress(text, packed[len(packed)-1]), piece) {
					panic(name + " has changed the text")
				}
			}
			if direction == "compress" {
				return Each(pieces, func(piece []byte) int64 { return int64(min(len(compress(room, piece)), 1)) })
			}
			return Each(packed, func(piece []byte) int64 { return int64(len(decompress(text, piece))) })
		}
	}
}
