// Package libraries uses six real libraries as a program would, through their typed packages alone.
package libraries

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"rules_wasm_c/host/cabi"
)

var ctx = context.Background()

// Longer than the scratch room, so that it needs malloc.
var long = strings.Repeat("grüß dich, ", 30000)

// watchHeap requires that the test leaves the heap as it is now, and then closes the instance.
func watchHeap(t *testing.T, liveBytes func(context.Context) (uint32, error), close func() error) {
	before := must(liveBytes(ctx))
	t.Cleanup(func() {
		if after := must(liveBytes(ctx)); after != before {
			t.Errorf("the heap had %d bytes, and now has %d", before, after)
		}
		check(close())
	})
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func failure[T any](_ T, err error) error { return err }

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %.200q, want %.200q", fmt.Sprint(got), fmt.Sprint(want))
	}
}

// reports requires a failure that the library itself has reported.
func reports(t *testing.T, err error, text string) {
	t.Helper()
	if reported := new(cabi.Error); !errors.As(err, &reported) || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want the library's %q", err, text)
	}
}
