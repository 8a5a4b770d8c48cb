package main

import (
	"errors"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/lattice"
)

// readLimits turns --threads, --max-memory and --force into options for the library, and
// holds Go's runtime to them too.
func (p *program) readLimits() (err error) {
	const mostThreads = 1 << 10 // each has its own buffers, so a higher number is cut to this
	// The runtime gets at least leastHeap, and threadHeap more for each thread. With less, the
	// collector would run all the time.
	const leastHeap, threadHeap = 10 << 20, 1 << 20
	cores := runtime.GOMAXPROCS(0)
	if p.threads, err = p.threadsFlag.count(1, int64(cores)); err != nil {
		return err
	}
	p.threads = min(p.threads, mostThreads)
	if p.threads < cores {
		runtime.GOMAXPROCS(p.threads)
	}
	if !p.maxMemory.given() {
		p.bytes = int64(work.DefaultMemory())
	} else if p.bytes, err = p.maxMemory.bytes(); err != nil {
		return err
	}
	if p.bytes > 0 {
		p.options = []lattice.Option{lattice.WithMaxMemory(p.bytes)}
		debug.SetMemoryLimit(max(p.bytes, leastHeap+threadHeap*int64(p.threads))) // garbage must not take the process past it either
	}
	p.options = append(p.options, lattice.WithThreads(p.threads))
	if !p.force.on() {
		p.options = append(p.options, lattice.WithMaxTime(time.Hour))
	}
	if p.bar != nil {
		p.options = append(p.options, lattice.WithProgress(p.bar.report))
	}
	p.options = slices.Clip(p.options) // so that callers who append to it get their own copy
	return nil
}

// sharedOptions returns options for problems that run side by side, each with
// an equal share of the memory.
func (p *program) sharedOptions() []lattice.Option {
	// A stream of problems makes much garbage and keeps little, so at Go's default of 100
	// the collector would run too often. The memory limit that readLimits sets still holds.
	const gcPercent = 400
	debug.SetGCPercent(gcPercent)
	options := slices.Clone(p.options)
	if p.bytes > 0 {
		options[0] = lattice.WithMaxMemory(p.bytesPerThread())
	}
	return slices.Clip(options)
}

// bytesPerThread returns one thread's share of the memory limit, rounded up.
func (p *program) bytesPerThread() int64 { return (p.bytes + int64(p.threads) - 1) / int64(p.threads) }

// needsAllMemory reports whether a problem that failed with its share should run again alone.
func needsAllMemory(err error) bool {
	over, ok := errors.AsType[*lattice.ResourceError](err)
	return ok && over.Resource == lattice.ResourceMemory
}
