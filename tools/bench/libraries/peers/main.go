// Command peers does the benchmark's jobs with other Go packages. Its second argument chooses SQLite's: modernc or ncruces.
package main

import (
	"os"

	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
	lua "github.com/yuin/gopher-lua"

	"rules_wasm_c/tools/bench/libraries/work"
)

func main() {
	jobs := map[string]work.Job{}
	work.AddCodec(jobs, "lz4", openLZ4)
	work.AddCodec(jobs, "zstd", openZstd)
	work.AddLua(jobs, func() work.Lua { return luaState{lua.NewState(lua.Options{RegistrySize: 1 << 18})} })
	work.AddSQLite(jobs, map[string]func() work.Database{"modernc": openModernc, "ncruces": openNcruces}[os.Args[2]])
	work.Serve(jobs)
}

func openLZ4() (compress, decompress work.Packer) {
	var packer lz4.Compressor
	return func(to, from []byte) []byte { return to[:work.Must(packer.CompressBlock(from, to))] },
		func(to, from []byte) []byte { return to[:work.Must(lz4.UncompressBlock(from, to))] }
}

// Its default level stands for Zstandard's, which is 3. That has no checksum.
func openZstd() (compress, decompress work.Packer) {
	packer := work.Must(zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false)))
	unpacker := work.Must(zstd.NewReader(nil, zstd.WithDecoderConcurrency(1)))
	return func(to, from []byte) []byte { return packer.EncodeAll(from, to[:0]) },
		func(to, from []byte) []byte { return work.Must(unpacker.DecodeAll(from, to[:0])) }
}

type luaState struct{ *lua.LState }

func (l luaState) Run(script string) int64 { return l.finish(work.Must(l.LoadString(script))) }

func (l luaState) Call(function, argument string) int64 {
	return l.finish(l.GetGlobal(function), lua.LString(argument))
}

func (l luaState) finish(function lua.LValue, arguments ...lua.LValue) int64 {
	work.Check(l.CallByParam(lua.P{Fn: function, NRet: 1, Protect: true}, arguments...))
	defer l.Pop(1)
	return l.ToInt64(-1)
}
