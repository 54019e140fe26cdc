// Package parallel spreads many small pieces of work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for each number below n, in rising order but several at once.
func Each(n int, work func(i int)) {
	With(n, func(i int, _ *struct{}) { work(i) })
}

// With is Each for work that needs something of its own in each goroutine, such as a buffer.
func With[T any](n int, work func(i int, own *T)) {
	const (
		mostWorkers = 8 // the work is system calls, which gain little from more
		leastEach   = 4 // pieces, to be worth a goroutine
	)
	var next atomic.Int64
	run := func() {
		var own T
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			work(int(i), &own)
		}
	}
	var others sync.WaitGroup
	for range min(mostWorkers, runtime.GOMAXPROCS(0), n/leastEach) - 1 {
		others.Go(run)
	}
	run()
	others.Wait()
}
