package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// This file lays out --help.

// The groups in which --help lists flags, besides those of the problem's.
const (
	ownGroup    = "Flags"
	limitsGroup = "Limits"
)

// helpWidth is the column at which the descriptions of flags wrap.
const helpWidth = 100

// groupKey is the annotation that holds a flag's group.
const groupKey = "group"

// inGroup puts a flag that has been added into a group of the help.
func (f *flag) inGroup(cmd *cobra.Command, group string) {
	_ = cmd.Flags().SetAnnotation(f.name, groupKey, []string{group}) // the flag exists
}

// printUsage is what --help prints after a command's description. It lists the
// command's own flags first, and then the other groups in the order of their flags.
func printUsage(cmd *cobra.Command) error {
	groups, flagsOf := []string{ownGroup}, map[string]*pflag.FlagSet{ownGroup: new(pflag.FlagSet)}
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		group := append(f.Annotations[groupKey], ownGroup)[0]
		if flagsOf[group] == nil {
			groups, flagsOf[group] = append(groups, group), new(pflag.FlagSet)
		}
		flagsOf[group].AddFlag(f)
	})
	text := fmt.Sprintf("Usage:\n  %s\n\nExamples:\n%s\n", cmd.UseLine(), cmd.Example)
	for _, group := range groups {
		text += "\n" + group + ":\n" + flagsOf[group].FlagUsagesWrapped(helpWidth)
	}
	_, err := io.WriteString(cmd.OutOrStderr(), text)
	return err
}
