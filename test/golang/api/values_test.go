// Package api tests the typed methods of a generated package.
package api

import (
	"bytes"
	"context"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"rules_wasm_c/host/cabi"
	"rules_wasm_c/host/core"
	"rules_wasm_c/test/golang/api/kinds"
)

var ctx = context.Background()

// start makes an instance, which must have nothing allocated at the end of the test unless it has trapped.
func start(t *testing.T) *kinds.Instance {
	i := must(kinds.New(ctx))
	t.Cleanup(func() {
		if live, err := i.LiveBytes(ctx); live != 0 || err != nil && !errors.Is(err, core.ErrClosed) {
			t.Errorf("%d bytes have leaked (%v)", live, err)
		}
		i.Close()
	})
	return i
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func failure[T any](_ T, err error) error { return err }

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func fails(t *testing.T, err, kind error, text string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want %v with %q", err, kind, text)
	}
}

// Longer than the scratch room, so that it needs malloc.
var long = strings.Repeat("é", 20000)

func TestNumbersHaveTheirOwnWidthAndSign(t *testing.T) {
	i := start(t)
	equal(t, must(i.Negate(ctx, 127)), int8(-127))
	equal(t, must(i.Negate(ctx, -5)), int8(5))
	equal(t, must(i.DoubleUnsigned(ctx, 1<<31-1)), uint32(math.MaxUint32-1))
	equal(t, must(i.Complement(ctx, 1)), uint64(math.MaxUint64-1))
	equal(t, must(i.Scale(ctx, 0.5, -1<<40, true)), 1<<39)
	equal(t, must(i.NextColour(ctx, kinds.GREEN)), kinds.Colour(-1))
	equal(t, must(i.Twice(ctx, -4)), -8)
}

func TestConstantsHaveTheirValues(t *testing.T) {
	equal(t, []any{kinds.KINDS_ANSWER, uint64(kinds.KINDS_ALL), kinds.KINDS_HALF, kinds.KINDS_NAME, kinds.RED},
		[]any{42, uint64(math.MaxUint64), 0.5, "k\"*/\\\n`${x}`", kinds.Colour(-1)})
}

func TestStringsCrossBothWays(t *testing.T) {
	i := start(t)
	equal(t, must(i.LastWord(ctx, "a grüß")), "grüß")
	equal(t, must(i.LastWord(ctx, "a "+long)), long)
	equal(t, must(i.LastWord(ctx, "")), "")
	equal(t, must(i.Repeat(ctx, "ab", 3)), "ababab")
	equal(t, must(i.Maybe(ctx, nil)), nil)
	equal(t, must(i.Maybe(ctx, new(string))), new(string))
	equal(t, must(i.Tail(ctx, "a\x00b")), []byte("\x00b"))
	equal(t, must(i.CountTexts(ctx, []string{"ab", long, ""})), 40002)
	fails(t, failure(i.LastWord(ctx, "a\x00 b")), cabi.ErrArgument, "text has a NUL at byte 1")
	fails(t, failure(i.CountTexts(ctx, []string{long, "\x00"})), cabi.ErrArgument, "NUL")
}

func TestSlicesAreCopiedInAndBack(t *testing.T) {
	i := start(t)
	equal(t, must(i.SumBytes(ctx, bytes.Repeat([]byte{2}, 1<<20))), 2<<20)
	equal(t, []uint32{must(i.SumBytes(ctx, nil)), must(i.SumBytes(ctx, []byte{}))}, []uint32{999, 0})
	data := []byte{0, 1, 2}
	equal(t, i.Invert(ctx, data[:2]), nil)
	equal(t, data, []byte{255, 254, 2})
	equal(t, must(i.Fill(ctx, data, 1)), 1)
	equal(t, data, []byte{'x', 254, 2})
	numbers := []int32{1, 2, 3, 4}
	equal(t, must(i.Squares(ctx, numbers)), 3)
	equal(t, numbers, []int32{-1, -4, -9, 4})
	equal(t, must(i.Mean(ctx, []float64{1, 2})), 1.5)
	equal(t, must(i.FirstOfKey(ctx, []byte{9, 0, 0, 0})), 9)
}

func TestASliceOfTheWrongLengthIsRefused(t *testing.T) {
	i := start(t)
	fails(t, failure(i.Fill(ctx, make([]byte, 256), 0)), cabi.ErrArgument, "takes at most 255")
	fails(t, failure(i.FirstOfKey(ctx, []byte{1, 2, 3})), cabi.ErrArgument, "key is too short")
	fails(t, failure(i.SumBytes(ctx, make([]byte, 17<<20))), cabi.ErrNoMemory, "max_memory")
}

func TestOutParametersAreResults(t *testing.T) {
	i := start(t)
	quotient, remainder, err := i.Divide(ctx, -7, 2)
	equal(t, []any{quotient, remainder, err}, []any{int32(-3), int32(-1), nil})
	equal(t, must(i.Increment(ctx, 1<<40)), 1<<40+1)
}

func TestStructsAreCopied(t *testing.T) {
	i := start(t)
	a, b := kinds.Point{X: 1, Y: -2}, kinds.Point{X: 3, Y: -4}
	equal(t, must(i.AddPoints(ctx, a, b)), kinds.Point{X: 4, Y: -6})
	shape := kinds.Shape{Name: long, Filled: true, Corners: [2]kinds.Point{a, b}, Area: 2.5, Colour: kinds.RED, Tag: [3]byte{1, 2, 3}}
	mirrored := must(i.Mirror(ctx, &shape))
	shape.Corners = [2]kinds.Point{b, a}
	equal(t, mirrored, shape)
	equal(t, must(i.Mirror(ctx, nil)), kinds.Shape{Name: "none"})
	points := []kinds.Point{a, b}
	equal(t, i.MovePoints(ctx, points, a), nil)
	equal(t, points, []kinds.Point{{X: 2, Y: -4}, {X: 4, Y: -6}})
}

func TestAFailureHasTheLibrarysText(t *testing.T) {
	i := start(t)
	equal(t, must(i.ParseDigits(ctx, "12")), 12)
	var failed *kinds.Error
	if _, err := i.ParseDigits(ctx, "12"+long); !errors.As(err, &failed) {
		t.Fatal(err)
	}
	equal(t, []any{failed.Error(), failed.Code, failed.Detail("position")}, []any{"parse_digits: not a digit (code 7, position 2)", int64(7), int64(2)})
	fails(t, failure(i.Complain(ctx)), nil, "complain: complaint -2 (code -2)")
	fails(t, failure(i.BoxNew(ctx, -1)), nil, "box_new failed")
	fails(t, failure(i.BoxOpen(ctx, 13)), nil, "box_open failed (code 1)")
}

func TestNoPointerOrLengthIsTrusted(t *testing.T) {
	i := start(t)
	fails(t, failure(i.WildText(ctx, math.MaxUint32)), cabi.ErrPointer, "outside")
	fails(t, failure(i.WildArray(ctx)), cabi.ErrPointer, "4294967296 bytes at 16")
	fails(t, failure(i.Fill(ctx, make([]byte, 2), 3)), cabi.ErrPointer, "3 elements to a buffer of 2")
	fails(t, failure(i.SameTextAgain(ctx)), cabi.ErrPointer, "times the size of its memory")
	end := uint32(1)
	for failure(i.Memory().View(end<<16, 1)) == nil {
		end++
	}
	equal(t, i.Memory().Write(end<<16-1, []byte{'x'}), nil)
	fails(t, failure(i.WildText(ctx, end<<16-1)), cabi.ErrPointer, "no NUL")
}

func TestATrapOrAnEndedContextIsAnError(t *testing.T) {
	i := start(t)
	ended, end := context.WithCancel(ctx)
	end()
	fails(t, failure(i.LastWord(ended, long)), context.Canceled, "")
	fails(t, failure(i.LastWord(ended, "a b")), context.Canceled, "")
	equal(t, must(i.LiveBytes(ctx)), 0)
	fails(t, i.Crash(ctx, long), nil, "crash trapped")
	fails(t, failure(i.LastWord(ctx, "a b")), core.ErrClosed, "")
}

func TestTheRawFunctionsAreWithinReach(t *testing.T) {
	i := start(t)
	box := must(i.BoxNew(ctx, 3))
	defer box.Close()
	equal(t, must(i.Raw().BoxContent(ctx, box.Address())), 3)
	equal(t, i.Raw().Unreadable(ctx, 0), nil)
}

func TestACallAllocatesNothingButItsResult(t *testing.T) {
	i := start(t)
	box, data := must(i.BoxNew(ctx, 3)), make([]byte, 100)
	defer box.Close()
	equal(t, testing.AllocsPerRun(100, func() {
		must(i.LastWord(ctx, "a word"))
		must(i.BoxContent(ctx, box))
		must(i.Fill(ctx, data, 50))
		must(i.AddPoints(ctx, kinds.Point{}, kinds.Point{}))
	}), 1)
}
