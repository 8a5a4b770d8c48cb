package main

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/bigcount"
	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/lattice"
)

var (
	methodNames  = count.Names()
	measureNames = []string{"count", "sum", "mean", "share"}
)

// A counter holds the flags that say how to count and how to print a count. The commands
// count, horse, seq and tally share it.
type counter struct {
	*program
	mod, formatFlag, method, measureFlag, verify flag
	formats                                      []string // the choices of --format, with the default first

	modulus uint64 // 0 for an exact count
	format  string
	measure lattice.Measure
}

// addFlags gives a command the flags. The usage and the formats are those of its --format.
func (c *counter) addFlags(cmd *cobra.Command, usage string, formats ...string) {
	c.formats = formats
	c.addCommonFlags(cmd, usage)
	c.measureFlag.add(cmd, "measure", "the `measure`: count, the sum or the mean of --stat, or share: the count over that with no obstacles or rules", measureNames...)
	c.method.add(cmd, "method", "force a `method`: "+strings.Join(methodNames, ", "), methodNames...)
}

// addCommonFlags adds those that tally has too.
func (c *counter) addCommonFlags(cmd *cobra.Command, usage string) {
	c.mod.add(cmd, "mod", "count modulo this `number`, prime or not, such as 1e9+7")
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
	sizeOnly := c.format == "digits" || c.format == "log10" || c.format == "float"
	if c.mod.given() {
		if sizeOnly {
			return c.formatFlag.invalid("this is the size of the exact count, so it doesn't go with --mod")
		}
		if c.modulus, err = request.Modulus(c.mod.String()); err != nil {
			return err
		}
		c.options = append(c.options, lattice.WithModulus(c.modulus))
	}
	if !sizeOnly {
		c.options = append(c.options, lattice.WithDecimal())
	}
	if c.verify.on() {
		c.options = append(c.options, lattice.WithVerify())
	}
	return nil
}

func (p *program) sayVerified(result *lattice.Result) {
	if result.VerifiedBy != "" {
		p.say("verified by %s modulo %d", result.VerifiedBy, result.VerifiedModulo)
	}
}

// verifiers collects the different methods that have checked the results of a run.
type verifiers struct {
	mu    sync.Mutex
	names []string
}

func (v *verifiers) add(result *lattice.Result) {
	if result.VerifiedBy == "" {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if !slices.Contains(v.names, result.VerifiedBy) {
		v.names = append(v.names, result.VerifiedBy)
	}
}

// say names them, if there are any. The noun is for one result.
func (v *verifiers) say(c *console, noun string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.names != nil {
		c.say("verified each %s by %s", noun, strings.Join(slices.Sorted(slices.Values(v.names)), " or "))
	}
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

// sharedOptions returns options for problems that run side by side, each with
// an equal share of the memory.
func (p *program) sharedOptions() []lattice.Option {
	// A stream of problems makes much garbage and keeps little, so at Go's default of 100
	// the collector would run too often. The memory limit that readLimits sets still holds.
	const gcPercent = 400
	debug.SetGCPercent(gcPercent)
	options := slices.Clone(p.options)
	if p.bytes > 0 {
		options[0] = lattice.WithMaxMemory(p.shareBytes())
	}
	return slices.Clip(options)
}

// shareBytes returns one thread's share of the memory limit, rounded up.
func (p *program) shareBytes() int64 { return (p.bytes + int64(p.threads) - 1) / int64(p.threads) }

// needsAllMemory reports whether a problem that failed with its share should run again alone.
func needsAllMemory(err error) bool {
	over, ok := errors.AsType[*lattice.ResourceError](err)
	return ok && over.Resource == lattice.ResourceMemory
}
