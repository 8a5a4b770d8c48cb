package count

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/vec"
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
func Explain(job work.Job, spec *problem.Spec, o Options) (Explanation, error) {
	q, err := newQuestion(job, spec, o)
	if err != nil {
		return Explanation{}, err
	}
	var text strings.Builder
	t := costTable{tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)}
	for _, p := range q.parts() {
		if p.program.Factor != nil {
			fmt.Fprintf(t, "%s without the weight that all paths share:\n", p.title)
		} else if len(q.parts()) > 1 {
			fmt.Fprintf(t, "%s:\n", p.title)
		}
		t.writePart(job, p)
	}
	if q.finishing.Seconds > 0 {
		t.row("printing", q.finishing, fmt.Sprintf("up to %.6g digits", math.Floor(q.bits*math.Log10(2))+1))
	}
	if err := t.Flush(); err != nil {
		return Explanation{}, err
	}
	return conclude(&text, q.method(), q.cost, true, q.afford(job)), job.Err()
}

// conclude ends an explanation's text with the chosen method, and with the refusal unless that is nil. If isWhole is
// false, the cost covers only the first terms of a sequence.
func conclude(text *strings.Builder, method string, cost work.Cost, isWhole bool, refusal error) Explanation {
	cost.Bytes += programBytes
	seconds, bytes := fault.FormatSeconds(cost.Seconds), fault.FormatBytes(cost.Bytes)
	if !isWhole {
		seconds, bytes = "unknown, and perhaps far more than "+seconds, "at least "+bytes
	}
	fmt.Fprintf(text, "\nchoice: %s; time: %s; memory: %s, the input and the program included\n", method, seconds, bytes)
	if refusal != nil {
		fmt.Fprintf(text, "over a limit: %v\n", refusal)
	}
	return Explanation{method, cost, text.String()}
}

type costTable struct{ *tabwriter.Writer }

func (t costTable) row(name string, cost work.Cost, how string) {
	fmt.Fprintf(t, "%s\t%s\t%s\t%s\n", name, fault.FormatSeconds(cost.Seconds), fault.FormatBytes(cost.Bytes), how)
}

// writePart writes each method's offer for each leg, and then the checks.
func (t costTable) writePart(job work.Job, p *part) {
	for i, leg := range p.legs {
		if leg != &p.program.Graph {
			fmt.Fprintf(t, "from %s to %s, by %s:\n", vec.Format(leg.Origin), vec.Format(leg.To), p.plans[i].Method)
		}
		fmt.Fprintln(t, "method\ttime\tmemory\thow")
		r := p.request(leg)
		for _, m := range methods {
			if m.Dense && outclassesDense(job, leg, p.plans[i].Estimate) {
				fmt.Fprintf(t, "%s\t-\t-\tnot asked: it would visit every point\n", m.Name)
				continue
			}
			switch offer := ask(job, r, m, isHopeless(r)); {
			case !offer.Fits():
				fmt.Fprintf(t, "%s\t-\t-\tdoesn't fit: %s\n", m.Name, offer.How)
			case offer.Watched:
				t.row(m.Name, offer.Cost, offer.How+" (extrapolated; watched as it runs)")
			default:
				t.row(m.Name, offer.Cost, offer.How)
			}
		}
	}
	for _, own := range p.plans {
		if own.Advice != "" {
			fmt.Fprintln(t, "note:", own.Advice)
		}
	}
	for _, check := range p.check.plans {
		t.row("check", check.Cost, check.Method)
	}
}
