package count

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// Explanation is what a count would do.
type Explanation struct {
	Method string
	work.Cost
	Text string // each method's fit and cost, and the choice, for people
}

// programBytes is the memory of the process itself, which the limit leaves out.
const programBytes = 20 << 20

// Explain plans a count, and counts nothing.
func Explain(job work.Job, g *graph.Graph, o Options) (Explanation, error) {
	s, err := newSchedule(job, g, o)
	if err != nil {
		return Explanation{}, err
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(name string, cost work.Cost, how string) {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", name, fault.FormatSeconds(cost.Seconds), fault.FormatBytes(cost.Bytes), how)
	}
	for i, leg := range g.Legs() {
		if len(s.legs) > 1 {
			fmt.Fprintf(table, "from %s to %s, by %s:\n", problem.Format(leg.Problem.From), problem.Format(leg.Problem.To), s.legs[i].Method)
		}
		fmt.Fprintln(table, "method\ttime\tmemory\thow")
		for _, m := range methods {
			switch p := m.plan(job, leg, o.Modulus); {
			case !p.Fits():
				fmt.Fprintf(table, "%s\t-\t-\tdoesn't fit: %s\n", m.name, p.How)
			case p.Watched:
				row(m.name, p.Cost, p.How+" (extrapolated; watched as it runs)")
			default:
				row(m.name, p.Cost, p.How)
			}
		}
	}
	for _, check := range s.checks {
		row("check", check.Cost, check.Method)
	}
	if s.printing.Seconds > 0 {
		row("printing", s.printing, fmt.Sprintf("up to %.6g digits", math.Floor(g.Bits()*math.Log10(2))+1))
	}
	if err := table.Flush(); err != nil {
		return Explanation{}, err
	}
	e := Explanation{Method: s.method(), Cost: work.Cost{Seconds: s.cost.Seconds, Bytes: s.cost.Bytes + programBytes}}
	fmt.Fprintf(&text, "\nchoice: %s; time: %s; memory: %s, the input and the program included\n",
		e.Method, fault.FormatSeconds(e.Seconds), fault.FormatBytes(e.Bytes))
	if err := s.afford(job); err != nil {
		fmt.Fprintf(&text, "over a limit: %v\n", err)
	}
	e.Text = text.String()
	return e, job.Err()
}
