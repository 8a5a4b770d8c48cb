package main

import (
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// A commandMaker returns a command that runs in a program.
type commandMaker func(*program) *cobra.Command

// commandGroups is the commands, as the help lists them.
var commandGroups = []struct {
	title    string
	commands []commandMaker
}{
	{"Count paths:", []commandMaker{newCount, newHorse, newTally}},
	{"See paths:", []commandMaker{newShow, newPaths, newSample, newRank, newTable}},
	{"Study a sequence:", []commandMaker{newSeq, newGuess}},
	{"Run large jobs:", []commandMaker{newBatch, newMerge}},
}

func newRoot(console *console) *cobra.Command {
	root := &cobra.Command{
		Use:   "lattice",
		Short: "Count, list, sample and draw lattice paths, exactly, in any dimension",
		Example: `  # A pawn's paths to (6,6), past a horse at (3,3)
  lattice horse 6 6 3 3
  # The paths of 8 steps right and 4 down
  lattice count --dims 8,4
  # Those across a square that never cross its diagonal
  lattice count --dims 20,20 --where 'y<=x'
  # Each path that avoids (1,1)
  lattice paths --dims 3,2 --block 1,1
  # A sequence, with diagonal steps too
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
	// After a mistyped command, the error should name that command and not its flags.
	root.FParseErrWhitelist.UnknownFlags = len(os.Args) > 1 && os.Args[1] != "" && os.Args[1][0] != '-'
	root.SetOut(console)
	root.SetFlagErrorFunc(flagError)
	cobra.EnableCommandSorting = false
	for _, group := range commandGroups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, newCommand := range group.commands {
			cmd := newCommand(&program{console: console})
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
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
