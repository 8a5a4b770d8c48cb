// Package cpu says which of the assembly kernels this processor can run.
//
// A kernel is a short loop in assembly. Each has a generic fallback in Go that gives the same result,
// and that runs on other processors and in a build with -tags purego. Assembly can't be preempted, so
// callers keep each call short, and look for cancellation between calls.
package cpu

import "golang.org/x/sys/cpu"

var (
	// AVX2 is true if the kernels that add integers in 256-bit vectors can run.
	AVX2 = cpu.X86.HasAVX2
	// AVX512 is true if the kernels that use 512-bit vectors can run.
	AVX512 = cpu.X86.HasAVX512F
	// FMA is true if the kernels that also multiply in floating point can run.
	FMA = cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI2
)
