package lattice

import (
	"context"
	"math/big"
	"slices"
	"strconv"
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/formula"
	"github.com/latticepath/latticepath/internal/dp/sweep"
	"github.com/latticepath/latticepath/internal/model/model"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Count returns the number of paths: exactly, unless WithModulus asks for a residue.
func Count(ctx context.Context, p Problem, options ...Option) (*big.Int, error) {
	result, err := Solve(ctx, p, options...)
	return result.Count, err
}

// CountMod returns the number of paths modulo m, prime or not, for 1 ≤ m < 2^63.
func CountMod(ctx context.Context, p Problem, m uint64, options ...Option) (uint64, error) {
	result, err := Solve(ctx, p, append(slices.Clip(options), WithModulus(m))...)
	if err != nil {
		return 0, err
	}
	return result.Count.Uint64(), nil
}

// Result is a count, and how it was found.
type Result struct {
	Count   *big.Int // a residue, with WithModulus
	Decimal []byte   // Count as text, with WithDecimal
	Method  Method   // with Via, that of the costliest part

	// With WithVerify, the second route, in words, and the modulus that it used.
	VerifiedBy     string
	VerifiedModulo uint64

	_ struct{}
}

// workspace is reused, so that a small count allocates only its result.
type workspace struct {
	call
	plan plan
	box  sweep.Box
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Solve is Count with the details.
func Solve(ctx context.Context, p Problem, options ...Option) (result Result, err error) {
	w := workspaces.Get().(*workspace)
	if err = w.set(ctx, &p, options); err == nil && !w.solveTiny(ctx, &result) {
		result, err = w.plan.solve(w.job(ctx), &w.route, &w.settings)
	}
	workspaces.Put(w)
	return result, err
}

// solveTiny answers, if it can, a problem whose plan would take longer than its count.
func (w *workspace) solveTiny(ctx context.Context, result *Result) bool {
	leg := &w.route.Legs[0]
	if w.method != Auto || w.verify || len(w.route.Legs) > 1 || !isTiny(leg) {
		return false
	}
	var count uint64
	var fits bool
	if leg.Open() {
		count, fits = formula.Word(leg.Sides, w.modulus)
		result.Method = Formula
	} else {
		count, fits = w.box.CountWord(ctx, leg, w.modulus)
		result.Method = Sweep
	}
	if !fits {
		return false
	}
	storage := &struct { // one allocation for all three
		count  big.Int
		word   [1]big.Word
		digits [20]byte
	}{word: [1]big.Word{big.Word(count)}}
	if result.Count = storage.count.SetBits(storage.word[:]); w.decimal {
		result.Decimal = strconv.AppendUint(storage.digits[:0], count, 10)
	}
	return true
}

func (p *plan) solve(job work.Job, route *model.Route, s *settings) (Result, error) {
	if err := p.set(job, route, s); err != nil {
		return Result{}, err
	}
	if err := p.afford(job); err != nil {
		return Result{}, advise(job, err, route, s)
	}
	if p.hopeless {
		return p.finish(job, route, s, Result{Count: new(big.Int), Method: p.method()})
	}
	count, err := p.multiply(job, route, p.legs, s.modulus)
	if err != nil {
		return Result{}, advise(job, err, route, s)
	}
	return p.finish(job, route, s, Result{Count: count, Method: p.method()})
}

// multiply counts each leg by its choice, and returns the product.
func (p *plan) multiply(job work.Job, route *model.Route, choices []choice, modulus uint64) (*big.Int, error) {
	if len(choices) == 1 {
		return choices[0].count(p.part(job, choices[0].Seconds), &route.Legs[0], modulus)
	}
	counts := make([]*big.Int, len(choices))
	for i := range choices {
		var err error
		if counts[i], err = choices[i].count(p.part(job, choices[i].Seconds), &route.Legs[i], modulus); err != nil {
			return nil, err
		}
	}
	product, err := bignum.Product(job, counts)
	if err == nil && modulus != 0 {
		product.Mod(product, new(big.Int).SetUint64(modulus))
	}
	return product, err
}

// finish writes a count out and checks it, as the settings ask.
func (p *plan) finish(job work.Job, route *model.Route, s *settings, result Result) (_ Result, err error) {
	if s.decimal {
		if result.Decimal, err = bignum.AppendDecimal(p.part(job, p.printing.Seconds), nil, result.Count); err != nil {
			return Result{}, err
		}
	}
	if s.verify {
		if result.VerifiedBy, err = p.verify(job, route, result); err != nil {
			return Result{}, err
		}
		result.VerifiedModulo = p.prime
	}
	return result, nil
}
