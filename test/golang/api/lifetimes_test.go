package api

import (
	"context"
	"errors"
	"testing"

	"rules_wasm_c/host/cabi"
	"rules_wasm_c/test/golang/api/kinds"
)

func TestAHandleIsClosedOnceAndThenRefused(t *testing.T) {
	i := start(t)
	box := must(i.BoxOpen(ctx, 4))
	equal(t, must(i.BoxContent(ctx, box)), 4)
	equal(t, must(i.BoxContent(ctx, nil)), -1)
	equal(t, must(i.BoxItself(ctx, box)) == box, true)
	fails(t, failure(start(t).BoxContent(ctx, box)), cabi.ErrHandle, "another instance")
	equal(t, []error{box.Close(), box.Close()}, []error{nil, nil})

	// The new one has the old one's address.
	next := must(i.BoxNew(ctx, 5))
	fails(t, failure(i.BoxContent(ctx, box)), cabi.ErrHandle, "box is closed")
	fails(t, i.BoxFree(ctx, box), cabi.ErrHandle, "box is closed")
	fails(t, failure(i.BoxContent(ctx, new(kinds.Box))), cabi.ErrHandle, "")
	equal(t, i.BoxFree(ctx, next), nil)
	equal(t, next.Address(), 0)
}

func TestABorrowedHandleEndsWithItsParent(t *testing.T) {
	i := start(t)
	box := must(i.BoxNew(ctx, 4))
	first := must(i.BoxLid(ctx, box))
	equal(t, first.Close(), nil)
	fails(t, failure(i.LidSize(ctx, first)), cabi.ErrHandle, "closed")
	lid := must(i.BoxLid(ctx, box))
	equal(t, must(i.LidSize(ctx, lid)), 5)
	box.Close()
	fails(t, failure(i.LidSize(ctx, lid)), cabi.ErrHandle, "closed")
}

func TestAKeptArgumentLivesAsLongAsItsHandle(t *testing.T) {
	i := start(t)
	box := must(i.BoxNew(ctx, 4))
	defer box.Close()
	equal(t, i.BoxLabel(ctx, box, "fragile"), nil)
	must(i.LastWord(ctx, "this takes the scratch room"))
	equal(t, must(i.BoxGetLabel(ctx, box)), "fragile")
}

func TestAClosureMayCallBackIntoTheModule(t *testing.T) {
	i := start(t)
	var words []string
	sum := must(i.VisitWords(ctx, "a bb "+long, func(ctx context.Context, word string) (int32, error) {
		inner, err := i.VisitWords(ctx, "x y", func(context.Context, string) (int32, error) { return 1, nil })
		words = append(words, must(i.LastWord(ctx, "- "+word)))
		return inner, err
	}))
	equal(t, sum, 6)
	equal(t, words, []string{"a", "bb", long})
	equal(t, must(i.VisitWords(ctx, "a", nil)), 0)
	equal(t, must(i.ReadAndSum(ctx, func(_ context.Context, buffer []byte) (uint32, error) {
		return uint32(copy(buffer, []byte{1, 2, byte(len(buffer))})), nil
	})), 11)
}

func TestAnErrorOfAClosureEndsTheCall(t *testing.T) {
	stop := errors.New("stop")
	fails(t, failure(start(t).VisitWords(ctx, "a", func(context.Context, string) (int32, error) { return 0, stop })), stop, "")
}

func TestAJumpPassesThroughAClosureAndLeaksNothing(t *testing.T) {
	i := start(t)
	equal(t, must(i.CatchJump(ctx, func(ctx context.Context) error { return failure(i.JumpOut(ctx, long)) })), 40000)
}

func TestAClosureWithNoContextTakesASlot(t *testing.T) {
	i := start(t)
	adding := func(more int32) func(context.Context, int32) (int32, error) {
		return func(_ context.Context, number int32) (int32, error) { return number + more, nil }
	}
	for more := range int32(2) {
		equal(t, i.Remember(ctx, adding(more)), nil)
		equal(t, must(i.CallRemembered(ctx, 10)), 10+more)
	}
	fails(t, i.Remember(ctx, adding(2)), cabi.ErrArgument, "more than the 2 closures")
	for range 2 {
		equal(t, i.RememberBriefly(ctx, adding(3)), nil)
	}
	fails(t, failure(i.CallRemembered(ctx, 10)), nil, "add `kept` to its hint")
}

func TestEachHandleHasItsOwnListener(t *testing.T) {
	i := start(t)
	boxes, heard := []*kinds.Box{must(i.BoxNew(ctx, 1)), must(i.BoxNew(ctx, 2))}, []int{}
	var lent *kinds.Lid
	for n, box := range append(boxes, boxes[0]) {
		defer box.Close()
		equal(t, i.BoxOnShake(ctx, box, func(ctx context.Context, shaken *kinds.Box, lid *kinds.Lid) error {
			heard, lent = append(heard, n), lid
			equal(t, []any{shaken == box, must(i.LidSize(ctx, lid))}, []any{true, int32(5)})
			fails(t, shaken.Close(), cabi.ErrHandle, "in use")
			return nil
		}), nil)
	}
	equal(t, errors.Join(i.BoxShake(ctx, boxes[1]), i.BoxShake(ctx, boxes[0]), i.BoxOnShake(ctx, boxes[0], nil), i.BoxShake(ctx, boxes[0])), nil)
	equal(t, heard, []int{1, 2})
	fails(t, failure(i.LidSize(ctx, lent)), cabi.ErrHandle, "closed")
}

func TestAPoolsInstancesAreTyped(t *testing.T) {
	pool := kinds.NewPool(1)
	for range 2 {
		equal(t, pool.Use(ctx, func(i *kinds.Instance) error {
			equal(t, must(i.VisitWords(ctx, "a b", func(context.Context, string) (int32, error) { return 2, nil })), 4)
			return nil
		}), nil)
	}
}
