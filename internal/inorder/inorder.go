// Package inorder does work in parallel and hands back its results in order.
package inorder

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"sync"
)

// lead is how many results each worker may have waiting behind a slow one.
const lead = 16

// Map yields work(input) for each input, on so many workers, or one a core for 0.
// Its memory does not grow with the number of inputs. Once ctx ends it yields
// nothing more, so no result is of work that was cut short. It returns only when
// every worker has.
func Map[In, Out any](ctx context.Context, workers int, inputs iter.Seq[In], work func(context.Context, In) Out) iter.Seq[Out] {
	workers = cmp.Or(workers, runtime.GOMAXPROCS(0))
	return func(yield func(Out) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var running sync.WaitGroup
		defer running.Wait()
		defer cancel()

		jobs, results := make(chan func(), lead*workers), make(chan chan Out, lead*workers)
		running.Go(func() {
			defer close(jobs)
			defer close(results)
			for input := range inputs {
				result := make(chan Out, 1)
				select {
				case results <- result:
				case <-ctx.Done():
					return
				}
				jobs <- func() {
					if ctx.Err() == nil {
						result <- work(ctx, input)
					}
					close(result)
				}
			}
		})
		for range workers {
			running.Go(func() {
				for job := range jobs {
					job()
				}
			})
		}
		for result := range results {
			if out := <-result; ctx.Err() != nil || !yield(out) {
				return
			}
		}
	}
}
