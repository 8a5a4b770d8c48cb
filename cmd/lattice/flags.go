package main

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// A flag is a pflag.Value that keeps its text as it was typed. The types that come with
// pflag would split a point at its commas, read 010 as 8, and let a second value replace
// the first.
type flag struct {
	name       string
	texts      []string // one for each time that it was given
	repeatable bool
	isSwitch   bool // it needs no value
}

func (f *flag) String() string { return strings.Join(f.texts, " ") }

func (f *flag) Type() string {
	switch {
	case f.isSwitch:
		return "bool"
	case f.repeatable:
		return "textArray" // by this ending cobra knows to offer the flag again
	}
	return "text"
}

func (f *flag) Set(text string) error {
	if _, err := strconv.ParseBool(text); f.isSwitch && err != nil {
		return fault.Invalidf("this flag takes no value; give its name alone")
	}
	f.texts = append(f.texts, text)
	return nil
}

func (f *flag) given() bool { return len(f.texts) > 0 }

// checkRepeats refuses a flag that is given twice, unless it is repeatable. Set can't do
// this, because cobra parses the flags twice when it completes a command line.
func checkRepeats(cmd *cobra.Command) (err error) {
	cmd.Flags().Visit(func(given *pflag.Flag) {
		switch f, own := given.Value.(*flag); {
		case !own || f.repeatable || len(f.texts) < 2:
		case f.name == request.Fields[request.Steps].Name:
			err = fault.Invalidf("--steps is given twice; join the steps by semicolons, as in --steps %s",
				fault.Quote(strings.Join(f.texts, ";")))
		case f.name == request.Fields[request.Stop].Name:
			err = fault.Invalidf("--stop is given twice; join the conditions, as in --stop %s",
				fault.Quote(strings.Join(f.texts, " or ")))
		case f.name == request.Fields[request.Walls].Name || f.name == request.Fields[request.Open].Name:
			err = fault.Invalidf("--%[1]s is given twice; list all the symbols in one, as in --%[1]s %[2]s",
				f.name, fault.Quote(strings.Join(f.texts, "")))
		default:
			err = fault.Invalidf("--%s is given twice; keep one", f.name)
		}
	})
	return err
}

// on reports whether a switch is set.
func (f *flag) on() bool {
	on, _ := strconv.ParseBool(f.String())
	return on
}

// invalid returns an error of bad input that names the flag and its text.
func (f *flag) invalid(format string, args ...any) error {
	return request.Blame(f.name, f.String(), fault.Invalidf(format, args...))
}

// add gives a command the flag. Choices, if any, are what the shell completes.
func (f *flag) add(cmd *cobra.Command, name, usage string, choices ...string) {
	f.name = name
	if f.repeatable {
		usage += " (repeatable)"
	}
	added := cmd.Flags().VarPF(f, name, "", usage)
	if f.isSwitch {
		added.NoOptDefVal, added.DefValue = "true", "false"
	}
	if len(choices) > 0 {
		complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
		_ = cmd.RegisterFlagCompletionFunc(name, complete) // which fails only for a flag that has one already
	}
}

func (f *flag) addSwitch(cmd *cobra.Command, name, usage string) {
	f.isSwitch = true
	f.add(cmd, name, usage)
}

// addFormat gives a command the flag as its --format.
func (f *flag) addFormat(cmd *cobra.Command, formats []string) {
	f.add(cmd, "format", "print in this `format`: "+strings.Join(formats, ", "), formats...)
}

// choice returns the flag's text, which must be one of the choices. The first is the
// default.
func (f *flag) choice(choices []string) (string, error) {
	if !f.given() {
		return choices[0], nil
	}
	if !slices.Contains(choices, f.String()) {
		return "", f.invalid("use one of %s", strings.Join(choices, ", "))
	}
	return f.String(), nil
}

// natural returns the flag's value, an integer that must not be below least. The default is
// fallback.
func (f *flag) natural(least, fallback int64) (*big.Int, error) {
	if !f.given() {
		return big.NewInt(fallback), nil
	}
	n, err := request.Number(f.name, f.String())
	if err == nil && n.Cmp(big.NewInt(least)) < 0 {
		return nil, f.invalid("the number must be at least %d", least)
	}
	return n, err
}

// count is natural for a number of things. A value too large for an int is as good as
// endless, and becomes math.MaxInt.
func (f *flag) count(least, fallback int64) (int, error) {
	n, err := f.natural(least, fallback)
	if err != nil || !n.IsInt64() {
		return math.MaxInt, err
	}
	return int(n.Int64()), nil
}

// bytes reads a size. The units 2G, 2Gi and 2GiB go by powers of 1024, and 2GB by powers of
// 1000. The number may be a decimal, as in 1.5G, or an expression, as in 2^30.
func (f *flag) bytes() (int64, error) {
	text := strings.ToLower(strings.TrimSpace(textio.Fold(f.String())))
	number := strings.TrimRight(text, "bikmgtp")
	unit, scale := text[len(number):], 1.0
	if unit != "" && unit != "b" {
		// An unknown unit gets a scale of 0, and so is refused below.
		power := float64(strings.Index("kmgtp", unit[:1]) + 1)
		switch unit[1:] {
		case "", "i", "ib":
			scale = math.Pow(1024, power) * min(power, 1)
		case "b":
			scale = math.Pow(1000, power) * min(power, 1)
		default:
			scale = 0
		}
	}
	size, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil {
		if n, err := request.Number(f.name, number); err == nil {
			size, _ = n.Float64()
		}
	}
	if !(size*scale >= 1) { // written so that NaN is refused too
		return 0, f.invalid("expected a size, such as 512MiB or 2GiB")
	}
	return int64(min(size*scale, 1<<62)), nil // the cap keeps it, and sums with it, in an int64
}

// flagError turns an error of pflag into one of bad input. pflag repeats an unknown flag as
// it was typed, so control characters are escaped here, but quotes and backslashes are not.
func flagError(cmd *cobra.Command, err error) error {
	text := strconv.QuoteToGraphic(err.Error())
	text = strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(text[1 : len(text)-1])
	if unknown, isUnknown := errors.AsType[*pflag.NotExistError](err); isUnknown && cmd.Flag("dims") != nil {
		for _, guess := range guessedFlags {
			if slices.Contains(strings.Fields(guess.names), unknown.GetSpecifiedName()) {
				return fault.Invalidf("%s; write %s, or see %s --help", text, guess.spelling, cmd.CommandPath())
			}
		}
	}
	return fault.Invalidf("%s; see %s --help", text, cmd.CommandPath())
}

// guessedFlags is flags that people expect a problem to have, and what to write in their place.
var guessedFlags = []struct{ names, spelling string }{
	{"shortest distance", "--length shortest"},
	{"probability prob chance", `--weight "R: 1/3" for a step's chance, or --measure share for a share of the paths`},
	{"size grid board dim rows cols", "--dims 8,4 for the steps to the target, or --within 0..7,0..7 for a board"},
	{"avoid obstacle obstacles wall", "--block 1,2"},
	{"target goal", "--to 8,4"},
}

func noArguments(cmd *cobra.Command, args []string) error { return atMostArguments(0)(cmd, args) }

func atMostArguments(most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if most == 0 && len(args) > 0 && cmd.Flags().NFlag() == 0 && cmd.Flag("dims") != nil {
			return fault.Invalidf("stray argument %s; give the problem by flags, as in --dims 8,4", fault.Quote(args[0]))
		}
		if len(args) > most {
			return fault.Invalidf("stray argument %s; quote a value that has spaces, or see %s --help",
				fault.Quote(args[most]), cmd.CommandPath())
		}
		return nil
	}
}

// parseAroundNumbers parses a command's flags and returns its operands, since
// cobra would take -6 for a flag.
func parseAroundNumbers(cmd *cobra.Command, args []string) (operands []string, err error) {
	var flags []string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			operands, i = append(operands, args[i+1:]...), len(args)
		case len(arg) < 2 || arg[0] != '-' || strings.ContainsAny(arg[1:2], "0123456789("):
			operands = append(operands, arg)
		default:
			flags = append(flags, arg)
			if f := cmd.Flags().Lookup(strings.TrimPrefix(arg, "--")); f != nil && f.NoOptDefVal == "" && i+1 < len(args) {
				flags, i = append(flags, args[i+1]), i+1
			}
		}
	}
	if err := cmd.Flags().Parse(flags); err != nil {
		return nil, flagError(cmd, err)
	}
	return operands, nil
}
