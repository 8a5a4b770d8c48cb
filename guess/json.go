package guess

import (
	"encoding/json"
	"math/big"
)

// MarshalJSON writes the line of lattice guess --format json. Coefficients are strings, since many readers
// of JSON would round a long number.
func (r Result) MarshalJSON() ([]byte, error) {
	type recurrence struct {
		Order        int        `json:"order"`
		Degree       int        `json:"degree"`
		From         int        `json:"from"`
		Spare        int        `json:"spare"`
		Coefficients [][]string `json:"coefficients"`
	}
	type equation struct {
		Degree       int        `json:"degree"`
		Spare        int        `json:"spare"`
		Coefficients [][]string `json:"coefficients"`
	}
	type growth struct {
		Base       string   `json:"base"`
		Exponent   *string  `json:"exponent"`
		Amplitudes []string `json:"amplitudes"`
	}
	line := struct {
		Conjectured bool        `json:"conjectured"`
		Terms       int         `json:"terms"`
		Recurrence  *recurrence `json:"recurrence"`
		Equation    *equation   `json:"equation"`
		Growth      *growth     `json:"growth"`
	}{Conjectured: true, Terms: r.Terms}
	if c := r.Recurrence; c != nil {
		line.Recurrence = &recurrence{c.Order, c.Degree, c.From, c.Spare, decimals(c.Coefficients)}
	}
	if e := r.Equation; e != nil {
		line.Equation = &equation{e.Degree, e.Spare, decimals(e.Coefficients)}
	}
	if g := r.Growth; g != nil {
		line.Growth = &growth{Base: g.Base, Amplitudes: g.Amplitudes}
		if g.Exponent != "" {
			line.Growth.Exponent = &g.Exponent
		}
	}
	return json.Marshal(line)
}

func decimals(polynomials [][]*big.Int) [][]string {
	texts := make([][]string, len(polynomials))
	for i, p := range polynomials {
		texts[i] = make([]string, len(p))
		for j, c := range p {
			texts[i][j] = c.String()
		}
	}
	return texts
}
