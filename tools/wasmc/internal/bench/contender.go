package bench

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"rules_wasm_c/host/engine"
	"rules_wasm_c/host/qip"
	"rules_wasm_c/tools/wasmc/internal/cli"
	"rules_wasm_c/tools/wasmc/internal/module"
	"rules_wasm_c/tools/wasmc/internal/run"
)

// contender is a module and what has been measured of it.
type contender struct {
	figures
	file     *module.File
	compiled *engine.Module
	samples  []sample
}

type sample struct {
	instantiate, run time.Duration
	memory           uint64
}

func newContender(ctx context.Context, path string, uniforms qip.Uniforms, deadlineChecks bool) (*contender, error) {
	file, err := module.Read(path)
	if err != nil {
		return nil, err
	}
	c := &contender{file: file, figures: figures{Path: path, Uniforms: uniforms, ModuleBytes: len(file.Wasm), GzipBytes: gzipped(file.Wasm)}}
	start := time.Now()
	if deadlineChecks {
		c.compiled, err = engine.Load(ctx, file.Wasm)
	} else {
		c.compiled, err = engine.Compile(ctx, file.Wasm, nil)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c.Compile = milliseconds(time.Since(start))
	return c, nil
}

func gzipped(content []byte) int {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	writer.Write(content)
	writer.Close()
	return packed.Len()
}

// with lends a new instance.
func (c *contender) with(ctx context.Context, use func(*qip.Pipeline, qip.Stage) error) error {
	stage, err := c.file.Stage(ctx, c.compiled, c.Uniforms)
	if err != nil {
		return err
	}
	defer stage.Instance.Close(ctx)
	pipeline, err := qip.NewPipeline(ctx, stage)
	if err != nil {
		return cli.Usage("%w", err)
	}
	return use(pipeline, stage)
}

func (c *contender) readInput(ctx context.Context, path string) (input []byte, err error) {
	err = c.with(ctx, func(pipeline *qip.Pipeline, stage qip.Stage) error {
		view, err := run.ReadInput(path, pipeline, stage)
		input = bytes.Clone(view)
		return err
	})
	return input, err
}

func (c *contender) measure(ctx context.Context, input []byte) (measured sample, err error) {
	start := time.Now()
	err = c.with(ctx, func(pipeline *qip.Pipeline, stage qip.Stage) error {
		ready := time.Now()
		output, err := pipeline.Render(ctx, input)
		if err != nil {
			return err
		}
		measured = sample{instantiate: ready.Sub(start), run: time.Since(ready)}
		measured.memory = uint64(len(stage.Instance.Bytes()))

		digest := fmt.Sprintf("%x", sha256.Sum256(output))
		if c.OutputSHA256 != "" && digest != c.OutputSHA256 {
			return fmt.Errorf("%s gave two outputs for one input", c.Path)
		}
		c.OutputSHA256, c.OutputBytes = digest, len(output)
		c.InputCapacity, c.OutputCapacity = stage.Instance.InputCapacity, stage.Instance.OutputCapacity
		return nil
	})
	return measured, err
}

func (c *contender) summary() figures {
	f := c.figures
	count := float64(len(c.samples))
	var totals []float64
	var memory uint64
	for _, s := range c.samples {
		totals = append(totals, milliseconds(s.instantiate+s.run))
		f.Run += milliseconds(s.run) / count
		f.Instantiate += milliseconds(s.instantiate) / count
		memory, f.PeakMemory = memory+s.memory, max(f.PeakMemory, s.memory)
	}
	f.Total, f.MeanMemory = spreadOf(totals), memory/uint64(len(c.samples))
	return f
}
