package engine

import (
	"context"

	"github.com/tetratelabs/wazero/experimental"
)

// Observer is given a new instance before any of its code runs. Its result is called when the instance closes, while its memory can still be read.
type Observer func(*Instance) (closing func())

type observerKey struct{}

// WithObserver has each instance that is made under the context observed, as a profiler needs.
func WithObserver(ctx context.Context, observer Observer) context.Context {
	return context.WithValue(ctx, observerKey{}, observer)
}

// observed returns the context in which to make the instance, and what to call once it is made.
func (i *Instance) observed(ctx context.Context) (_ context.Context, made func()) {
	observer, _ := ctx.Value(observerKey{}).(Observer)
	if observer == nil {
		return ctx, func() {}
	}
	closing := func() {}
	notifier := experimental.CloseNotifyFunc(func(context.Context, uint32) { closing() })
	return experimental.WithCloseNotifier(ctx, notifier), func() { closing = observer(i) }
}
