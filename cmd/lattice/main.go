// Command lattice counts, lists, samples and draws lattice paths.
//
//	$ lattice count --dims 6,6 --horse 3,3
//	6
//
// Each command has a file, which turns text into calls of package lattice, and
// their results back into text. Package request reads a problem from flags or from
// a line of a batch. This file turns an error into a message and an exit code.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/lattice"
)

const (
	exitFailed      = 1
	exitBadInput    = 2
	exitOverLimit   = 3
	exitInterrupted = 130
)

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	console := newConsole()
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	go func() {
		<-interrupts
		cancel()
		time.Sleep(300 * time.Millisecond) // a read or a write can't be cancelled
		exitByInterrupt(console)
	}()
	root := newRoot(console)
	err := root.ExecuteContext(ctx)
	if closeErr := console.close(); err == nil {
		err = closeErr
	}
	switch {
	case ctx.Err() != nil:
		exitByInterrupt(console)
	case err == nil || isClosedPipe(err):
		return
	}
	fmt.Fprintln(os.Stderr, "lattice:", describe(err))
	os.Exit(exitCode(err))
}

// exitByInterrupt ends the process by the signal itself. A shell goes on with its loop or
// its script after a program that merely exits, whatever the status.
func exitByInterrupt(console *console) {
	console.interrupted()
	signal.Reset(os.Interrupt)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(os.Interrupt) == nil {
		time.Sleep(100 * time.Millisecond) // another thread may be the one to get it
	}
	os.Exit(exitInterrupted) // on Windows, or if the process began with the signal ignored
}

func exitCode(err error) int {
	switch {
	case errors.Is(err, lattice.ErrLimit):
		return exitOverLimit
	case errors.Is(err, lattice.ErrInvalid):
		return exitBadInput
	}
	return exitFailed
}

// describe adds to an error which flags would help.
func describe(err error) string {
	over, isResource := errors.AsType[*lattice.ResourceError](err)
	rule, isRule := errors.AsType[*problem.RuleError](err)
	switch {
	case isRule:
		return strings.Replace(err.Error(), rule.Error(), request.Blame(rule.Rule, rule.Text, rule.Err).Error(), 1)
	case errors.Is(err, problem.ErrBothWays):
		return fmt.Sprintf("%v; list the steps in --steps, or give them a sign, as in +unit", err)
	case errors.Is(err, graph.ErrUnbounded):
		return fmt.Sprintf("%v; give --length, or bound them by --within, --to, a linear --where, or a --stop such as x>=5", err)
	case errors.Is(err, problem.ErrEndless):
		return fmt.Sprintf("--steps: %v; give --length", err)
	case errors.Is(err, problem.ErrRepeatedStep):
		return fmt.Sprintf("--steps: %v; list each step once, or give each copy its own name", err)
	case errors.Is(err, count.ErrNoMeasure):
		return fmt.Sprintf("--stat: %v; add --stat-is, or --measure sum or mean, or use the command tally", err)
	case errors.Is(err, count.ErrNoStatistic):
		return fmt.Sprintf("%v; give one with --stat", err)
	case errors.Is(err, count.ErrManyValues) && over.Resource == lattice.ResourceMemory:
		return fmt.Sprintf("%v; count --measure sum or mean keeps only two, --mod makes them shorter, and --stat-is with a low bound fewer", err)
	case !isResource:
		return err.Error()
	case over.Resource == lattice.ResourceTime && over.ModFits:
		return fmt.Sprintf("%v; --force runs it anyway, and a residue (--mod) would be within the limits", err)
	case over.Resource == lattice.ResourceTime:
		return fmt.Sprintf("%v; --force runs it anyway", err)
	case over.ModFits:
		return fmt.Sprintf("%v; a residue (--mod) would fit, as would a plain count in parts (count --shard); or raise --max-memory", err)
	}
	const anyMachine = 1 << 46
	if over.Need > anyMachine {
		return fmt.Sprintf("%v; make the problem smaller", err)
	}
	return fmt.Sprintf("%v; raise --max-memory, or make the problem smaller", err)
}

func newRoot(console *console) *cobra.Command {
	root := &cobra.Command{
		Use:   "lattice",
		Short: "Count, list, sample and draw lattice paths, exactly, in any dimension",
		Example: `  lattice horse 6 6 3 3
  lattice count --dims 20,20 --where 'y<=x'
  lattice paths --dims 3,2 --block 1,1
  lattice seq --n 0..10 --dims n,n --steps delannoy`,
		Version:                    version(),
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
		Args:                       cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
				return fault.Invalidf("%s is not a command; did you mean %s?", fault.Quote(args[0]), similar[0])
			}
			return fault.Invalidf("%s is not a command; see lattice --help", fault.Quote(args[0]))
		},
	}
	root.FParseErrWhitelist.UnknownFlags = len(os.Args) > 1 && os.Args[1] != "" && os.Args[1][0] != '-' // so that a mistyped command is the error
	root.SetOut(console)
	root.SetFlagErrorFunc(flagError)
	cobra.EnableCommandSorting = false
	for _, newCommand := range []func(*program) *cobra.Command{
		newCount, newHorse, newPaths, newRank, newSample, newTable, newTally, newShow, newSeq, newBatch, newMerge,
	} {
		root.AddCommand(newCommand(&program{console: console}))
	}
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Example, help.Run, help.RunE = "  lattice help count", nil, func(_ *cobra.Command, args []string) error {
			topic, rest, _ := root.Find(args)
			if len(rest) > 0 {
				return root.RunE(root, rest)
			}
			topic.InitDefaultHelpFlag()
			return topic.Help()
		}
	}
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = "  source <(lattice completion bash)"
		completion.Args, completion.RunE = noArguments, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		for _, shell := range completion.Commands() {
			shell.Args, shell.Example = noArguments, "  lattice completion "+shell.Name()
		}
	}
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
