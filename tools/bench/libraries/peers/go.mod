module rules_wasm_c/tools/bench/libraries/peers

go 1.26.0

require (
	github.com/klauspost/compress v1.21.0
	github.com/ncruces/go-sqlite3 v0.39.1
	github.com/pierrec/lz4/v4 v4.2.1
	github.com/yuin/gopher-lua v1.1.2
	modernc.org/sqlite v1.64.0
	rules_wasm_c v0.0.0
)

require (
	github.com/dustin/go-humanize v1.1.0 // indirect
	github.com/google/uuid v1.6.0 // indirect
	github.com/mattn/go-isatty v0.0.24 // indirect
	github.com/ncruces/go-sqlite3-wasm/v6 v6.9.35500 // indirect
	github.com/ncruces/go-strftime v1.1.0 // indirect
	github.com/ncruces/julianday v1.0.0 // indirect
	github.com/remyoudompheng/bigfft v0.0.0-20230129092748-24d4a6f8daec // indirect
	golang.org/x/sys v0.51.0 // indirect
	modernc.org/libc v1.80.1 // indirect
	modernc.org/mathutil v1.7.1 // indirect
	modernc.org/memory v1.12.1 // indirect
)

replace rules_wasm_c => ../../../..
