package main

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/lattice"
)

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

// addFlags gives a command the flags. The formats are those of its --format.
func (c *counter) addFlags(cmd *cobra.Command, formats ...string) {
	c.formats = formats
	c.addCommonFlags(cmd)
	c.measureFlag.add(cmd, "measure", "print this `measure`: count (the default); the sum, mean, min or max of --stat; "+
		"or share, the count divided by that of --among", measureNames...)
	c.among.add(cmd, "among", "take a share among these `paths`: all (no obstacles and no rules), "+
		"or unblocked (only the obstacles)", amongNames...)
	c.method.add(cmd, "method", "count by this `method`: "+strings.Join(methodNames, ", "), methodNames...)
}

// addCommonFlags adds those that tally has too.
func (c *counter) addCommonFlags(cmd *cobra.Command) {
	c.mod.add(cmd, "mod", modUsage)
	c.formatFlag.addFormat(cmd, c.formats)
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
		return c.formatFlag.invalid("this format describes the exact count, so it doesn't go with --mod; drop one")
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
