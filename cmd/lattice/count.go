package main

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/format/shard"
	"github.com/latticepath/latticepath/lattice"
)

func newCount(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count",
		Short: "Count the paths exactly",
		Example: `  lattice count --dims 8,4
  lattice count --dims 1e6,1e6 --block-file traps.csv --mod 1e9+7
  lattice count --dims '{4}^6' --block '{1..3}^6'
  lattice count --from 0,0 --steps simple --length 20 --where 'min(*)>=0'
  lattice count --dims 8,8 --forbid 'RRRR|DDDD'
  lattice count --dims 3,2 --block 1,1 --weight 'R: 1/3' --weight 'D: 2/3'
  lattice count --dims 21,26 --where 'abs(26x-21y)<190' --measure share --format float
  lattice count --map board.txt --steps simple --length shortest
  lattice count --map costs.csv --stat '^|.: cell' --measure min`,
	}
	p.addProblemFlags(cmd)
	c := newCountFlags(p, cmd)
	return p.problemCommand(cmd, c.readFlags, c.print)
}

// countFlags is the flags of count and horse.
type countFlags struct {
	counter
	explainFlag, shard flag

	explain     bool
	part, parts int
}

func newCountFlags(p *program, cmd *cobra.Command) *countFlags {
	c := &countFlags{counter: counter{program: p, precision: countPrecision}}
	c.addFlags(cmd, "the output's `format`: plain, json, float, digits or log10", "plain", "json", "float", "digits", "log10")
	c.explainFlag.addSwitch(cmd, "explain", "print each method's fit and estimated cost, and count nothing")
	c.shard.add(cmd, "shard", "count part `I/K` as residues, for lattice merge")
	return c
}

func (c *countFlags) readFlags() error {
	if c.explain = c.explainFlag.on(); c.shard.given() {
		if err := c.readShard(); err != nil {
			return err
		}
	}
	return c.counter.readFlags()
}

func (c *countFlags) readShard() error {
	switch {
	case c.mod.given():
		return fault.Invalidf("--shard is part of an exact count, so it doesn't go with --mod")
	case c.measureFlag.given() && c.measureFlag.String() != "count":
		return fault.Invalidf("--shard is part of a plain count, so it doesn't go with --measure")
	case c.problemFlags[request.Weight].given():
		return fault.Invalidf("--shard is part of a plain count, so it doesn't go with --weight")
	case c.formatFlag.given() && c.formatFlag.String() != "json":
		return fault.Invalidf("--shard prints a line of JSON, so it doesn't go with --format")
	}
	texts := strings.Split(textio.Fold(c.shard.String()), "/")
	numbers := make([]int, len(texts))
	for i, text := range texts {
		if n, err := request.Number(c.shard.name, text); err == nil && n.IsInt64() {
			numbers[i] = int(n.Int64())
		}
	}
	if len(numbers) != 2 || numbers[0] < 1 || numbers[0] > numbers[1] {
		return c.shard.invalid("expected I/K with I from 1 to K, as in 2/8")
	}
	c.part, c.parts = numbers[0], numbers[1]
	return nil
}

func (c *countFlags) print(ctx context.Context, problem lattice.Problem) error {
	text, err := c.appendAnswer(ctx, nil, &problem, c.options)
	if err == nil {
		_, err = c.Write(text)
	}
	return err
}

func (c *countFlags) appendAnswer(ctx context.Context, dst []byte, problem *lattice.Problem, options []lattice.Option) ([]byte, error) {
	switch {
	case c.explain && c.parts > 0:
		plan, err := lattice.Explain(ctx, *problem, append(slices.Clip(options), lattice.WithModulus(shard.TypicalPrime))...)
		return append(dst, "for each prime of the shard:\n"+plan.String()...), err
	case c.explain:
		plan, err := lattice.Explain(ctx, *problem, options...)
		return append(dst, plan.String()...), err
	case c.parts > 0:
		part, err := lattice.CountShard(ctx, *problem, c.part, c.parts, options...)
		if err != nil {
			return dst, err
		}
		if part.VerifiedBy() != "" {
			c.say("verified each residue by %s", part.VerifiedBy())
		}
		line, err := json.Marshal(part)
		return append(append(dst, line...), '\n'), err
	}
	result, err := lattice.Solve(ctx, *problem, options...)
	if err != nil {
		return dst, err
	}
	c.sayVerified(&result)
	if c.wantsZeroNote(&result) {
		c.noteZero(ctx, "the count", problem)
	}
	if c.format == "json" {
		return appendMembers(append(dst, '{'), &result, c.modulus), nil
	}
	dst, err = c.appendCount(ctx, dst, &result, solverOf(ctx, problem, options))
	return append(dst, '\n'), err
}

var (
	methodNames  = count.Names()
	measureNames = []string{"count", "sum", "mean", "share", "min", "max"}
	amongNames   = []string{count.AmongAll, count.AmongUnblocked}
)

const modUsage = "count modulo this `number`, prime or not, such as 1e9+7"

// A counter holds the flags that say how to count and how to print a count. The commands
// count, horse, seq and tally share it, and table uses its --mod.
type counter struct {
	*program
	mod, formatFlag, method, measureFlag, among, verify flag
	formats                                             []string // the choices of --format, with the default first

	precision int // that is asked for first, if the format needs no exact result

	modulus uint64 // 0 for an exact count
	format  string
	measure lattice.Measure
}

// addFlags gives a command the flags. The usage and the formats are those of its --format.
func (c *counter) addFlags(cmd *cobra.Command, usage string, formats ...string) {
	c.formats = formats
	c.addCommonFlags(cmd, usage)
	c.measureFlag.add(cmd, "measure", "the `measure`: count; the sum, mean, min or max of --stat; "+
		"or share: the count over that of --among", measureNames...)
	c.among.add(cmd, "among", "a share is among these `paths`: all, with no obstacles or rules, or unblocked, "+
		"with only the obstacles", amongNames...)
	c.method.add(cmd, "method", "force a `method`: "+strings.Join(methodNames, ", "), methodNames...)
}

// addCommonFlags adds those that tally has too.
func (c *counter) addCommonFlags(cmd *cobra.Command, usage string) {
	c.mod.add(cmd, "mod", modUsage)
	c.formatFlag.add(cmd, "format", usage, c.formats...)
	c.verify.addSwitch(cmd, "verify", "count again by an independent method")
}

// readFlags checks the flags, and adds what they ask for to the program's options.
func (c *counter) readFlags() (err error) {
	if c.format, err = c.formatFlag.choice(c.formats); err != nil {
		return err
	}
	method, err := c.method.choice(methodNames)
	if err != nil {
		return err
	}
	if c.method.given() {
		c.options = append(c.options, lattice.WithMethod(lattice.Method(method)))
	}
	measure, err := c.measureFlag.choice(measureNames)
	if err != nil {
		return err
	}
	if c.measureFlag.given() {
		c.measure = lattice.Measure(measure)
		c.options = append(c.options, lattice.WithMeasure(c.measure))
	}
	among, err := c.among.choice(amongNames)
	if err != nil {
		return err
	}
	if c.among.given() {
		if c.measure != lattice.MeasureShare { // a count would refuse this too, but a shard would ignore it
			return fault.Invalidf("%w", count.ErrNoShare)
		}
		c.options = append(c.options, lattice.WithAmong(lattice.Among(among)))
	}
	sizeOnly := c.format == "digits" || c.format == "log10" || c.format == "float"
	if sizeOnly && c.mod.given() {
		return c.formatFlag.invalid("this is the size of the exact count, so it doesn't go with --mod")
	}
	if !sizeOnly {
		c.options = append(c.options, lattice.WithDecimal())
	} else if c.format != "digits" { // which must know whether the result is whole
		c.options = append(c.options, lattice.WithPrecision(c.precision))
	}
	if c.verify.on() {
		c.options = append(c.options, lattice.WithVerify())
	}
	return c.readModulus()
}

func (c *counter) readModulus() (err error) {
	if c.mod.given() {
		c.modulus, err = request.Modulus(c.mod.String())
		c.options = append(c.options, lattice.WithModulus(c.modulus))
	}
	return err
}

// appendCount appends a result in the counter's format, unless that is JSON.
func (c *counter) appendCount(ctx context.Context, dst []byte, result *lattice.Result, again solver) ([]byte, error) {
	if result.Decimal != nil {
		return append(dst, result.Decimal...), nil
	}
	text, err := c.settledSize(ctx, *result, again)
	return append(dst, text...), err
}

// appendMembers appends a result as the last members of a JSON object, and ends the object
// and the line. No value needs escaping.
func appendMembers(dst []byte, result *lattice.Result, modulus uint64) []byte {
	dst = append(append(dst, `"count":"`...), result.Decimal...)
	dst = append(append(dst, `","method":"`...), result.Method...)
	if modulus != 0 {
		dst = strconv.AppendUint(append(dst, `","mod":"`...), modulus, 10)
	}
	if result.Stat != nil {
		dst = append(append(dst, `","stat":"`...), result.Stat.RatString()...)
	}
	dst = append(dst, '"')
	if result.Length != nil {
		dst = strconv.AppendInt(append(dst, `,"length":`...), int64(*result.Length), 10)
	}
	return append(dst, "}\n"...)
}
