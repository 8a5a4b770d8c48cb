package lattice

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/paths/list"
)

// Option changes how a call works. A call ignores the options that say nothing about it.
type Option func(*settings)

type settings struct {
	count.Options
	list.Range
	err error // of the last bad option
}

var firstRank = new(big.Int)

func (s *settings) set(ctx context.Context, options []Option) error {
	*s = settings{}
	s.Method, s.Offset, s.Limit = count.Auto, firstRank, math.MaxInt
	for _, option := range options {
		if option != nil {
			option(s)
		}
	}
	if s.err != nil {
		return s.err
	}
	return work.CheckContext(ctx)
}

// WithMethod forces the method of a count. One that doesn't fit the problem is
// an error that says why. The zero Method is Auto.
func WithMethod(m Method) Option {
	return func(s *settings) {
		s.Method = string(cmp.Or(m, Auto))
		if !slices.Contains(count.Names(), s.Method) {
			s.err = fault.Invalidf("%s is not a method; use one of %s",
				fault.Quote(string(m)), strings.Join(count.Names(), ", "))
		}
	}
}

// Measure is what a count reports.
type Measure string

// The measures. Each path counts for its weight.
const (
	MeasureCount Measure = "count"     // the paths; with Stats it needs MinStat, MaxStat or StatIs
	MeasureSum   Measure = count.Sum   // the sum of their statistics
	MeasureMean  Measure = count.Mean  // that sum over the count
	MeasureShare Measure = count.Share // the count over that of the paths that WithAmong names
	MeasureMin   Measure = count.Min   // the least statistic of any path, whatever its weight; it takes no modulus
	MeasureMax   Measure = count.Max   // the greatest
)

// WithMeasure picks what Count, Solve and Sequence report. The zero Measure is the count, but
// refuses a sum of chances that would count visits to an end, which MeasureCount allows.
// A division by a count of 0, or by one that has no inverse modulo the modulus, is an error.
func WithMeasure(m Measure) Option {
	return func(s *settings) {
		switch m {
		case "", MeasureCount:
			s.Measure, s.CountIsMeant = "", m == MeasureCount
		case MeasureSum, MeasureMean, MeasureShare, MeasureMin, MeasureMax:
			s.Measure = string(m)
		default:
			s.err = fault.Invalidf("%s is not a measure; use one of count, sum, mean, share, min, max", fault.Quote(string(m)))
		}
	}
}

// Among names the paths by whose count a share divides. They have the problem's starts, ends,
// steps, length and weights, but not its filters: Via, Forbid, Require and a range of the statistic.
type Among string

// The choices.
const (
	AmongAll       Among = count.AmongAll       // with nothing blocked
	AmongUnblocked Among = count.AmongUnblocked // with Blocked and BlockedEdges
)

// WithAmong says what MeasureShare divides by. The zero Among is AmongAll, but an error where
// a share has two readings: if the problem has both an obstacle and a filter, or if it has a
// Stop or several lengths, and no Weights.
func WithAmong(a Among) Option {
	return func(s *settings) {
		s.Among = string(a)
		if a != "" && a != AmongAll && a != AmongUnblocked {
			s.err = fault.Invalidf("a share can't be among %s; use all or unblocked", fault.Quote(string(a)))
		}
	}
}

// WithModulus makes counts and tables residues modulo m, prime or not, for
// 1 ≤ m < 2^63. NewIndex and CountShard, which need exact counts, refuse it. A fraction
// p/q is p times the inverse of q, and a divisor that has none is an error.
func WithModulus(m uint64) Option {
	return func(s *settings) {
		s.Modulus = m
		if s.err == nil {
			s.err = fault.CheckModulus(m)
		}
	}
}

// WithPrecision lets a count, a Solve or a Sequence give a number that differs from the exact result by at most
// 2^−bits of itself. That is often far quicker, and the bound is proved. Result.IsRounded says whether it was done;
// it never is with WithModulus or WithVerify, or if weights may be negative. The default, like 0, is the exact result.
func WithPrecision(bits int) Option {
	const most = 1 << 30 // no count that could be rounded is longer
	return func(s *settings) {
		s.Precision = min(bits, most)
		if bits < 0 {
			s.err = fault.Invalidf("the precision %d is negative", bits)
		}
	}
}

// WithVerify checks each count by a method that shares no kernel with the first,
// modulo a random prime or the count's own modulus. If they differ, the error
// matches ErrMismatch. If no second method is within the limits, nothing is counted.
func WithVerify() Option { return func(s *settings) { s.Verify = true } }

// WithDecimal fills in Result.Decimal. Writing a huge count takes about as long
// as finding it, so the estimates, the progress and WithVerify then include that.
func WithDecimal() Option { return func(s *settings) { s.Decimal = true } }

// WithThreads uses up to n cores. The default is GOMAXPROCS.
func WithThreads(n int) Option {
	const most = 1 << 12 // more would only waste memory
	return func(s *settings) {
		s.Threads = min(n, most)
		if n < 1 {
			s.err = fault.Invalidf("%d threads are too few", n)
		}
	}
}

// WithMaxMemory refuses work that needs more bytes than these. The default is
// three quarters of what the machine or the container has.
func WithMaxMemory(bytes int64) Option {
	return func(s *settings) {
		s.MaxBytes = float64(bytes)
		if bytes < 1 {
			s.err = fault.Invalidf("a memory limit of %d bytes is too little", bytes)
		}
	}
}

// WithMaxTime refuses work whose estimated time is longer than d. It is no
// deadline; use the context for that. The default, like 0, is no limit.
func WithMaxTime(d time.Duration) Option {
	seconds := d.Seconds()
	return func(s *settings) {
		s.MaxSeconds = seconds
		if d < 0 {
			s.err = fault.Invalidf("the time limit %v is negative", d)
		}
	}
}

// WithProgress calls report with the fraction of the work that is done. The calls
// may come from any goroutine, but never overlap, and should return quickly.
// The fraction starts again for each term or pass of a Sequence, and for each
// call on an Index.
func WithProgress(report func(done float64)) Option {
	return func(s *settings) { s.Progress = report }
}

// WithOffset starts Paths and WritePaths at the path with this rank, without
// going through those before it.
func WithOffset(rank *big.Int) Option {
	return func(s *settings) {
		s.Offset = rank
		if rank == nil || rank.Sign() < 0 {
			s.err = fault.Invalidf("the offset %v is not a rank", rank)
		}
	}
}

// WithMaxPaths stops Paths and WritePaths after n paths.
func WithMaxPaths(n int) Option {
	return func(s *settings) {
		s.Limit = n
		if n < 0 {
			s.err = fault.Invalidf("the limit %d is negative", n)
		}
	}
}

// Method is a way to count. Besides the constants below, there are "rectangles", "stencil", "strip", "axes", "rays",
// "symmetry", "frontier", "search", "shortest", "best", "chain" and "pairs"; docs/methods.md says what each fits.
type Method string

// The methods. Which one Auto picks may change between releases.
const (
	Auto    Method = count.Auto // the cheapest that fits, by estimate
	Formula Method = "formula"  // a closed form
	Sparse  Method = "sparse"   // inclusion-exclusion over the blocked points
	Sweep   Method = "sweep"    // the DP across a box, for unit steps
	Walk    Method = "walk"     // the DP for any steps
)
