package parallel_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/irdl/irdl/internal/parallel"
)

func TestEachRunsAllAndReturnsTheFirstError(t *testing.T) {
	calls := make([]int, 100)
	err := parallel.Each(len(calls), func(i int) error {
		if calls[i]++; i%10 == 7 {
			return fmt.Errorf("failed at %d", i)
		}
		return nil
	})
	if fmt.Sprint(err) != "failed at 7" || slices.Min(calls) != 1 || slices.Max(calls) != 1 {
		t.Errorf("got %v after %v", err, calls)
	}
}
