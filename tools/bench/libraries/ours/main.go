// Command ours does the benchmark's jobs through the generated packages. It is built once for each engine.
package main

import (
	"bytes"
	"context"
	"encoding/xml"

	"rules_wasm_c/test/golang/api/kinds"
	"rules_wasm_c/test/libraries/expat"
	"rules_wasm_c/test/libraries/lz4"
	"rules_wasm_c/test/libraries/pcre2"
	"rules_wasm_c/test/libraries/zstd"
	"rules_wasm_c/tools/bench/libraries/work"
)

var ctx = context.Background()

func main() {
	jobs := map[string]work.Job{"pcre2-replace": replace, "expat-parse": parse, "call-typed": callTyped, "call-raw": callRaw}
	work.AddCodec(jobs, "lz4", openLZ4)
	work.AddCodec(jobs, "zstd", openZstd)
	work.AddLua(jobs, openLua)
	work.AddSQLite(jobs, openSQLite)
	work.Serve(jobs)
}

var latest interface{ Close() error }

// only closes the instance of the job before.
func only[T interface{ Close() error }](instance T, err error) T {
	if work.Check(err); latest != nil {
		work.Check(latest.Close())
	}
	latest = instance
	return instance
}

func openLZ4() (compress, decompress work.Packer) {
	i := only(lz4.New(ctx))
	return func(to, from []byte) []byte { return to[:work.Must(i.LZ4CompressDefault(ctx, from, to))] },
		func(to, from []byte) []byte { return to[:work.Must(i.LZ4DecompressSafe(ctx, from, to))] }
}

func openZstd() (compress, decompress work.Packer) {
	i := only(zstd.New(ctx))
	packer, unpacker := work.Must(i.ZSTDCreateCCtx(ctx)), work.Must(i.ZSTDCreateDCtx(ctx))
	return func(to, from []byte) []byte { return to[:work.Must(i.ZSTDCompress2(ctx, packer, to, from))] },
		func(to, from []byte) []byte { return to[:work.Must(i.ZSTDDecompressDCtx(ctx, unpacker, to, from))] }
}

func replace(pieces [][]byte) func() int64 {
	i := only(pcre2.New(ctx))
	code, room := work.Must(i.Pcre2Compile8(ctx, `\b([A-Z]\w+)\((\w*)\)`, 0)), make([]byte, len(pieces[0])+1)
	return work.Each(work.Strings(pieces), func(text string) int64 {
		count, _, err := i.Pcre2Substitute8(ctx, code, text, 0, pcre2.PCRE2_SUBSTITUTE_GLOBAL, "$2.$1", room)
		return int64(work.Must(count, err))
	})
}

// parse makes an element of each line, until the document is as long as the piece.
func parse(pieces [][]byte) func() int64 {
	i := only(expat.New(ctx))
	var documents [][]byte
	for _, piece := range pieces {
		document := bytes.NewBufferString("<text>")
		for line := range bytes.Lines(piece) {
			if document.Len() < len(piece) {
				document.WriteString(`<line kind="source">`)
				work.Check(xml.EscapeText(document, bytes.TrimSpace(line)))
				document.WriteString("</line>")
			}
		}
		documents = append(documents, append(document.Bytes(), "</text>"...))
	}
	return work.Each(documents, func(document []byte) (seen int64) {
		parser := work.Must(i.XMLParserCreate(ctx, nil))
		defer parser.Close()
		start := func(_ context.Context, _ string, attributes []string) error {
			seen += int64(len(attributes))
			return nil
		}
		work.Check(i.XMLSetElementHandler(ctx, parser, start, nil))
		work.Check(i.XMLSetCharacterDataHandler(ctx, parser, func(_ context.Context, text string) error { seen += int64(len(text)); return nil }))
		work.Must(i.XMLParse(ctx, parser, document, 1))
		return seen
	})
}

var kept string // so that each result is allocated

func callTyped(pieces [][]byte) func() int64 {
	i := only(kinds.New(ctx))
	return work.Each(work.Strings(pieces), func(text string) int64 {
		kept = work.Must(i.LastWord(ctx, text))
		return int64(len(kept))
	})
}

func callRaw(pieces [][]byte) func() int64 {
	i := only(kinds.New(ctx))
	raw, memory := i.Raw(), i.Memory()
	return work.Each(work.Strings(pieces), func(text string) int64 {
		address := work.Must(raw.Malloc(ctx, uint32(len(text)+1)))
		room := work.Must(memory.View(address, len(text)+1))
		room[copy(room, text)] = 0
		kept = work.Must(memory.ReadCString(work.Must(raw.LastWord(ctx, address))))
		work.Check(raw.Free(ctx, address))
		return int64(len(kept))
	})
}
