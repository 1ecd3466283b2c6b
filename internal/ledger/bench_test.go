package ledger

import (
	"runtime"
	"runtime/metrics"
	"strconv"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/audit/audittest"
)

// BenchmarkLedger seals and verifies DRAFTPROOF_BENCH_ROWS rows. Run it with -benchtime 1x.
func BenchmarkLedger(b *testing.B) {
	rows, f := audittest.Size(b), newFixture(b)
	const chunk = 100_000
	for left := rows; left > 0; left -= chunk {
		f.fill(min(left, chunk))
	}
	f.tamper(`ANALYZE`)

	var kept Kept
	b.Run("backlog", func(b *testing.B) {
		measure(b, rows, func() { kept = f.seal() })
	})
	b.Run("verify", func(b *testing.B) {
		measure(b, rows, func() {
			if report := f.finds([]Kept{f.seal(), kept}); report.Sealed != int64(rows) {
				b.Errorf("%d rows are sealed", report.Sealed)
			}
		})
	})
	// As autovacuum does within a minute of a backlog.
	f.tamper(`VACUUM audit_unsealed`)
	const calls = 200
	for _, waiting := range []int{1, 0} {
		b.Run("waiting="+strconv.Itoa(waiting), func(b *testing.B) {
			for range calls * b.N {
				f.write(waiting).seal()
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(calls*b.N), "ms/seal")
		})
	}
}

// measure reports the rate, and the most that the heap held, garbage included.
func measure(b *testing.B, rows int, do func()) {
	runtime.GC()
	done, peak := make(chan struct{}), make(chan uint64)
	go func() {
		var most uint64
		for sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}; ; {
			metrics.Read(sample)
			most = max(most, sample[0].Value.Uint64())
			select {
			case <-done:
				peak <- most
				return
			case <-time.After(5 * time.Millisecond):
			}
		}
	}()
	do()
	close(done)
	b.ReportMetric(float64(rows)/b.Elapsed().Seconds(), "rows/s")
	b.ReportMetric(float64(<-peak)/1e6, "peak-heap-MB")
}

// BenchmarkWriters shows what queueing each row for the sealer costs concurrent writers.
func BenchmarkWriters(b *testing.B) {
	for _, trigger := range []string{"DISABLE", "ENABLE"} {
		b.Run(trigger, func(b *testing.B) {
			f := newFixture(b)
			f.tamper(`ALTER TABLE audit_log ` + trigger + ` TRIGGER await_seal`)
			b.SetParallelism(4)
			b.ResetTimer()
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					if err := f.append(b.Context(), f.DB); err != nil {
						b.Error(err)
					}
				}
			})
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}
