// Command bench measures lattice as whole processes, and prints tables in Markdown for
// docs/performance.md.
//
//	go run ./bench [flags] [WORKLOAD...]   beside C++ and GMP; needs g++ and libgmp-dev
//	go run ./bench [flags] expert [WORKLOAD...]   the same, beside a specialist's algorithms
//	go run ./bench [flags] walks [WORKLOAD...]    the same, for free ends, chances, mazes and self-avoiding walks
//	go run ./bench [flags] features        batch, seq, sample, measures, shards and large inputs
//	go run ./bench [flags] estimates       --explain beside what really happens, and spellings beside each other
//
// A machine's speed drifts, so the programs that are compared take turns: A B, A B, and so
// on. The first round only warms up. A ratio is the median of the ratios within each later
// round. If A takes 2, 4 and 3 seconds while B takes 1, 2 and 1, the ratios are 2, 2 and 3,
// and the table says 2. The estimates need less precision: only a miss is timed again.
//
// Where two programs do the same job, their outputs must be equal. The inputs are made from
// the seed in a temporary folder, which is removed at the end unless -keep names it.
package main

import (
	"embed"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

//go:embed baseline
var sources embed.FS

// A bench is a folder with the programs in it, and the values of the flags.
type bench struct {
	folder string
	seed   uint64
	runs   int

	problems, first int // of the estimates
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.Uint64Var(&b.seed, "seed", 0, "vary the inputs, and with any but 0 the sizes too")
	flag.IntVar(&b.runs, "runs", 5, "timed runs of each program, after one to warm up")
	flag.IntVar(&b.problems, "problems", 100, "how many random problems estimates measures")
	flag.IntVar(&b.first, "first", 1, "the number of the first problem that estimates draws")
	flag.StringVar(&b.folder, "keep", "", "work in this `folder`, and leave the programs and inputs there")
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		log.Fatal("bench: ", err)
	}
}

func (b *bench) run(args []string) (err error) {
	if b.runs < 1 {
		return fmt.Errorf("-runs %d is too few", b.runs)
	}
	if b.folder == "" {
		if b.folder, err = os.MkdirTemp("", "lattice-bench"); err != nil {
			return err
		}
		defer os.RemoveAll(b.folder)
	}
	if b.folder, err = filepath.Abs(b.folder); err != nil {
		return err
	}
	if err := os.MkdirAll(b.folder, 0o750); err != nil {
		return err
	}
	const module = "github.com/latticepath/latticepath/cmd/lattice"
	if err := build("go", "build", "-o", b.path("lattice"), module); err != nil {
		return err
	}
	if slices.Equal(args, []string{"estimates"}) {
		return b.estimates()
	}
	set := "baseline"
	if len(args) > 0 && workloads[args[0]] != nil {
		set, args = args[0], args[1:]
	}
	if err := b.buildBaseline(set); err != nil {
		return err
	}
	if slices.Equal(args, []string{"features"}) {
		return b.features()
	}
	if err := build("go", "build", "-tags", "purego", "-o", b.path("purego"), module); err != nil {
		return err
	}
	return b.workloads(workloads[set], args)
}

func (b *bench) path(name string) string { return filepath.Join(b.folder, name) }

// buildBaseline compiles the C++ of a set of workloads, as the program "baseline".
func (b *bench) buildBaseline(set string) error {
	folder, err := os.MkdirTemp("", "lattice-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := os.CopyFS(folder, sources); err != nil {
		return err
	}
	source := filepath.Join(folder, "baseline", set+".cpp")
	return build("g++", "-O3", "-march=native", "-std=c++17", source, "-lgmpxx", "-lgmp", "-o", b.path("baseline"))
}

// build runs a compiler.
func build(program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", program, err)
	}
	return nil
}
