package lattice

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/model"
)

// Plan is what Solve would do, by estimate.
type Plan struct {
	Method  Method
	Seconds float64
	Bytes   float64 // the peak of a process that does nothing else

	text string
}

// String describes each method's fit and cost, and the choice, for people.
func (p Plan) String() string { return p.text }

// programBytes is the memory of the process itself, which the limit leaves out.
const programBytes = 20 << 20

// Explain plans a count with the same options, and counts nothing. A problem
// that is over a limit, or a forced method's cost, is no error.
func Explain(ctx context.Context, p Problem, options ...Option) (Plan, error) {
	var c call
	if err := c.set(ctx, &p, options); err != nil {
		return Plan{}, err
	}
	job := c.job(ctx)
	var chosen plan
	if err := chosen.set(job, &c.route, &c.settings); err != nil {
		return Plan{}, err
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(name string, e model.Estimate) {
		if e.Unfit != "" {
			fmt.Fprintf(table, "%s\t-\t-\tdoesn't fit: %s\n", name, e.Unfit)
			return
		}
		if e.Watched {
			e.How += " (extrapolated; watched as it runs)"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", name, fault.FormatSeconds(e.Seconds), fault.FormatBytes(e.Bytes), e.How)
	}
	for i := range c.route.Legs {
		leg := &c.route.Legs[i]
		if len(c.route.Legs) > 1 {
			fmt.Fprintf(table, "from %s to %s, by %s:\n", model.Format(leg.From), model.Format(leg.To), chosen.legs[i].name)
		}
		fmt.Fprintln(table, "method\ttime\tmemory\thow")
		for _, m := range methods {
			row(string(m.name), m.estimate(job, leg, c.modulus))
		}
		if c.verify {
			row("check", model.Estimate{Cost: chosen.checks[i].Cost, How: string(chosen.checks[i].name)})
		}
	}
	if chosen.printing.Seconds > 0 {
		row("printing", model.Estimate{Cost: chosen.printing, How: fmt.Sprintf("up to %.6g digits", float64(int64(min(c.route.Bits()*0.30103, 1e18)))+1)})
	}
	if err := table.Flush(); err != nil {
		return Plan{}, err
	}
	result := Plan{Method: chosen.method(), Seconds: chosen.cost.Seconds, Bytes: chosen.cost.Bytes + programBytes}
	fmt.Fprintf(&text, "\nchoice: %s; time: %s; memory: %s, the input and the program included\n",
		result.Method, fault.FormatSeconds(result.Seconds), fault.FormatBytes(result.Bytes))
	if err := chosen.afford(job); err != nil {
		fmt.Fprintf(&text, "over a limit: %v\n", err)
	}
	result.text = text.String()
	return result, job.Err()
}
