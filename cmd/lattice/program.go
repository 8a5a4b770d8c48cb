package main

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/lattice"
)

// longestUnforced is the longest estimate of time that runs without --force.
const longestUnforced = time.Hour

// A program holds what all commands need: the problem's flags, the limits and the console.
// Each command has its own, and they share the console.
type program struct {
	*console
	problemFlags                         [len(request.Fields)]flag
	threadsFlag, maxMemory, force, quiet flag

	toldOfZero atomic.Bool

	// readLimits sets these.
	threads int
	bytes   int64            // the memory limit, or 0 if there is none
	options []lattice.Option // for the limits, that on memory first, and the progress bar
}

// command finishes setting up a command. It adds the flags for the limits, and arranges for
// run to be called once they are read.
func (p *program) command(cmd *cobra.Command, run func(cmd *cobra.Command, args []string) error) *cobra.Command {
	p.quiet.addSwitch(cmd, "quiet", "give no notes, such as the one on a terminal that says why a count is 0")
	p.threadsFlag.add(cmd, "threads", "use this `number` of threads (default: every core)")
	p.maxMemory.add(cmd, "max-memory",
		"refuse work that needs more than this `size`, such as 2GiB (default: 3/4 of the machine's)")
	p.force.addSwitch(cmd, "force", "run even if the estimated time is over an hour")
	for _, f := range []*flag{&p.threadsFlag, &p.maxMemory, &p.force} {
		f.inGroup(cmd, limitsGroup)
	}
	cmd.Flags().SortFlags = false
	cmd.SetUsageFunc(printUsage)
	if cmd.Args == nil {
		cmd.Args = noArguments
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.DisableFlagParsing { // the command takes negative numbers as operands
			var err error
			if args, err = parseAroundNumbers(cmd, args); err != nil {
				return err
			}
			if help, _ := cmd.Flags().GetBool("help"); help {
				return cmd.Help()
			}
		}
		if err := checkRepeats(cmd); err != nil {
			return err
		}
		if err := p.readLimits(); err != nil {
			return err
		}
		var once sync.Once // since each term of a sequence may bring the same advice
		cmd.SetContext(work.WithAdviser(cmd.Context(), func(advice string) { once.Do(func() { p.note("%s", advice) }) }))
		return run(cmd, args)
	}
	return cmd
}

// problemCommand is command for one that takes a single problem. It calls readFlags first, so
// that a mistake in the command's own flags is found before a large file is read.
func (p *program) problemCommand(
	cmd *cobra.Command, readFlags func() error, run func(context.Context, lattice.Problem) error,
) *cobra.Command {
	return p.command(cmd, func(cmd *cobra.Command, _ []string) error {
		if err := readFlags(); err != nil {
			return err
		}
		problem, err := p.problem(os.Stdin)
		if err != nil {
			return err
		}
		return run(cmd.Context(), problem)
	})
}

func (p *program) addProblemFlags(cmd *cobra.Command) {
	choices := map[request.Field][]string{
		request.MapFormat: {"drawn", "listed", "movingai"},
		request.LongSteps: {"jump", "slide"},
		request.Steps:     {"unit", "delannoy", "simple", "king", "knight"},
	}
	for i, field := range request.Fields {
		p.problemFlags[i].repeatable, p.problemFlags[i].isSwitch = field.Repeatable, request.Field(i).IsSwitch()
		p.problemFlags[i].add(cmd, field.Name, field.Usage, choices[request.Field(i)]...)
		p.problemFlags[i].inGroup(cmd, field.Group)
	}
}

// hideWeight leaves --weight out of the help of a command that refuses it.
func hideWeight(cmd *cobra.Command) {
	cmd.Flags().Lookup(request.Fields[request.Weight].Name).Hidden = true
}

// template parses the problem's flags. A file named "-" is read from stdin, which is nil if
// the command needs standard input for something else.
func (p *program) template(stdin io.Reader) (*request.Template, error) {
	return request.Parse(p.request(), stdin, p.bytes)
}

// request returns the texts of the problem's flags.
func (p *program) request() *request.Request {
	r := new(request.Request)
	for i := range r {
		r[i] = p.problemFlags[i].texts
	}
	return r
}

// refuseWeights returns an error if --weight is given to something that has no use for it.
func (p *program) refuseWeights(what string) error {
	if p.problemFlags[request.Weight].given() {
		return fault.Invalidf("%s doesn't take --weight; count, seq, batch, tally, sample, table and show do", what)
	}
	return nil
}

// problem returns the one problem that the flags describe. It takes stdin as template does.
func (p *program) problem(stdin io.Reader) (lattice.Problem, error) {
	template, err := p.template(stdin)
	if err != nil {
		return lattice.Problem{}, err
	}
	return template.Problem(expr.Vars{})
}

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
		// Garbage must not take the process past it either.
		debug.SetMemoryLimit(max(p.bytes, leastHeap+threadHeap*int64(p.threads)))
	}
	p.options = append(p.options, lattice.WithThreads(p.threads))
	if !p.force.on() {
		p.options = append(p.options, lattice.WithMaxTime(longestUnforced))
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
