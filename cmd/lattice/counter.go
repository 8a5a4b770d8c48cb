package main

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/bigcount"
	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/lattice"
)

var (
	methodNames  = count.Names()
	measureNames = []string{"count", "sum", "mean", "share"}
	amongNames   = []string{count.AmongAll, count.AmongUnblocked}
)

const modUsage = "count modulo this `number`, prime or not, such as 1e9+7"

// A counter holds the flags that say how to count and how to print a count. The commands
// count, horse, seq and tally share it, and table uses its --mod.
type counter struct {
	*program
	mod, formatFlag, method, measureFlag, among, verify flag
	formats                                             []string // the choices of --format, with the default first

	modulus uint64 // 0 for an exact count
	format  string
	measure lattice.Measure
}

// addFlags gives a command the flags. The usage and the formats are those of its --format.
func (c *counter) addFlags(cmd *cobra.Command, usage string, formats ...string) {
	c.formats = formats
	c.addCommonFlags(cmd, usage)
	c.measureFlag.add(cmd, "measure", "the `measure`: count, the sum or the mean of --stat, "+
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
func (c *counter) appendCount(ctx context.Context, dst []byte, result *lattice.Result) ([]byte, error) {
	if result.Decimal != nil {
		return append(dst, result.Decimal...), nil
	}
	const floatDigits = 15
	var text string
	var err error
	switch {
	case c.format == "float":
		text, err = bignum.Scientific(work.New(ctx), result.Rat(), floatDigits)
	case c.format == "digits" && result.Count == nil:
		err = c.formatFlag.invalid("the result is no integer; use float or log10")
	case c.format == "digits":
		var digits int
		digits, err = bigcount.Digits(ctx, result.Count)
		text = strconv.Itoa(digits)
	case result.Rat().Sign() < 0: // the format is log10
		err = c.formatFlag.invalid("the result is negative; use float")
	case result.Count == nil:
		text = bignum.Log10OfFraction(result.Fraction.Num(), result.Fraction.Denom())
	default:
		text = bignum.Log10(result.Count)
	}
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
	dst = append(dst, '"')
	if result.Length != nil {
		dst = strconv.AppendInt(append(dst, `,"length":`...), int64(*result.Length), 10)
	}
	return append(dst, "}\n"...)
}
