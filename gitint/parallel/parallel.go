// Package parallel spreads a loop over the cores. It serves the packages of this module.
package parallel

import (
	"errors"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"coldstart/gitint/cache"
)

// Workers is how many goroutines are worth starting for n items, if each should get at least share of them.
func Workers(n, share int) int { return max(1, min(runtime.GOMAXPROCS(0), 16, n/share)) }

// Chunks calls do for consecutive ranges that cover 0 to n, on that many workers, until one fails.
// The calling goroutine is worker 0. Damage to a cache file that a worker meets is returned as an error.
func Chunks(workers, n, size int, do func(worker, from, to int) error) error {
	var next atomic.Int64
	errs := make([]error, workers)
	work := func(worker int) {
		errs[worker] = cache.Guard(func() error {
			defer next.Store(int64(n)) // whoever ends, for whatever reason, leaves nothing to take
			for from := int(next.Add(int64(size))) - size; from < n; from = int(next.Add(int64(size))) - size {
				if err := do(worker, from, min(from+size, n)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	var others sync.WaitGroup
	for worker := 1; worker < workers; worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	return errors.Join(errs...)
}

// Each calls do for every number from 0 to n, on all cores.
func Each(n int, do func(i int) error) error {
	return Chunks(Workers(n, 4), n, 1, func(_, i, _ int) error { return do(i) })
}

// Both runs two functions at once. A panic of the second, as on damage to a cache file, is raised in the caller.
func Both(first, second func()) {
	ended := make(chan any, 1)
	go func() {
		debug.SetPanicOnFault(true)
		defer func() { ended <- recover() }()
		second()
	}()
	// Also after a panic of the first: the caller will unmap what the second reads.
	defer func() {
		if cause := <-ended; cause != nil {
			panic(cause)
		}
	}()
	first()
}
