package parallel

import "context"

// Start runs a job in the background and returns a function that waits for it. The wait ends with
// the context even if the job does not, as when it reads from a silent pipe.
func Start[Result any](ctx context.Context, job func() (Result, error)) (wait func() (Result, error)) {
	var (
		result, none Result
		err          error
		done         = make(chan struct{})
	)
	go func() {
		defer close(done)
		result, err = job()
	}()
	return func() (Result, error) {
		select {
		case <-done:
			return result, err
		case <-ctx.Done():
			return none, ctx.Err()
		}
	}
}
