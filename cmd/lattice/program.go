package main

import (
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/lattice"
)

// program is what the commands share: the problem's flags, the limits and the console.
type program struct {
	*console
	problemFlags                  [len(request.Fields)]flag
	threadsFlag, maxMemory, force flag

	threads int
	bytes   int64
	options []lattice.Option // for the limits and the progress bar
}

// command completes a command: run is called once the limits are read.
func (p *program) command(cmd *cobra.Command, run func(cmd *cobra.Command, args []string) error) *cobra.Command {
	p.threadsFlag.add(cmd, "threads", "use this `number` of threads (default: every core)")
	p.maxMemory.add(cmd, "max-memory", "refuse work that needs more than this `size`, such as 2GiB (default: 3/4 of the machine's)")
	p.force.addSwitch(cmd, "force", "run even if the estimated time is over an hour")
	cmd.Flags().SortFlags = false
	if cmd.Args == nil {
		cmd.Args = noArguments
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.DisableFlagParsing {
			var err error
			if args, err = parseAroundNumbers(cmd, args); err != nil {
				return err
			}
			if help, _ := cmd.Flags().GetBool("help"); help {
				return cmd.Help()
			}
		}
		if err := p.readLimits(); err != nil {
			return err
		}
		return run(cmd, args)
	}
	return cmd
}

func (p *program) readLimits() (err error) {
	const mostThreads, leastHeap = 1 << 10, 32 << 20
	cores := runtime.GOMAXPROCS(0)
	if p.threads, err = p.threadsFlag.count(1, int64(cores)); err != nil {
		return err
	}
	if p.threads = min(p.threads, mostThreads); p.threads < cores {
		runtime.GOMAXPROCS(p.threads)
	}
	if !p.maxMemory.given() {
		p.bytes = int64(work.DefaultMemory())
	} else if p.bytes, err = p.maxMemory.bytes(); err != nil {
		return err
	}
	p.options = []lattice.Option{lattice.WithThreads(p.threads)}
	if p.bytes > 0 {
		p.options = append(p.options, lattice.WithMaxMemory(p.bytes))
		debug.SetMemoryLimit(max(p.bytes, leastHeap)) // garbage must not take the process past it either
	}
	if !p.force.on() {
		p.options = append(p.options, lattice.WithMaxTime(time.Hour))
	}
	if p.bar != nil {
		p.options = append(p.options, lattice.WithProgress(p.bar.report))
	}
	p.options = slices.Clip(p.options)
	return nil
}

func (p *program) addProblemFlags(cmd *cobra.Command) {
	choices := map[request.Field][]string{
		request.MapFormat: {"drawn", "listed", "movingai"},
		request.Steps:     {"unit", "delannoy", "simple", "king", "knight"},
	}
	for i, field := range request.Fields {
		p.problemFlags[i].repeatable = field.Repeatable
		p.problemFlags[i].add(cmd, field.Name, field.Usage, choices[request.Field(i)]...)
	}
}

// template parses the problem's flags. Stdin is nil if the command reads it itself.
func (p *program) template(stdin io.Reader) (*request.Template, error) {
	var r request.Request
	for i := range r {
		r[i] = p.problemFlags[i].texts
	}
	return request.Parse(&r, stdin, p.bytes)
}

func (p *program) problem() (lattice.Problem, error) { return p.problemWith(os.Stdin) }

func (p *program) problemWith(stdin io.Reader) (lattice.Problem, error) {
	template, err := p.template(stdin)
	if err != nil {
		return lattice.Problem{}, err
	}
	return template.Problem(expr.Vars{})
}
