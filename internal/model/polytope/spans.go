package polytope

// An Interval is the whole numbers from Lo to Hi. It is empty if Lo > Hi.
type Interval struct{ Lo, Hi int }

// Contains reports whether the interval holds a number.
func (i Interval) Contains(x int) bool { return i.Lo <= x && x <= i.Hi }

// NarrowRows cuts each of some intervals back to the Span of a row. The first row is the one through u, and the others
// follow it along the last axis but one. That is several times as fast as asking for each Span.
func (p *Polytope) NarrowRows(u []int, rows []Interval) {
	last, across := len(u)-1, len(u)-2
	first, end := max(p.Box.Lo[across]-u[across], 0), min(p.Box.Hi[across]-u[across]+1, len(rows))
	if p.Empty || first >= end || !p.Box.Contains(u[:across]) {
		first, end = 0, 0
	}
	all := Interval{p.Box.Hi[last], p.Box.Lo[last]} // holds every row that isn't empty
	for i, row := range rows {
		row = Interval{max(row.Lo, p.Box.Lo[last]), min(row.Hi, p.Box.Hi[last])}
		if i < first || i >= end || row.Lo > row.Hi {
			row = Interval{1, 0}
		} else {
			all = Interval{min(all.Lo, row.Lo), max(all.Hi, row.Hi)}
		}
		rows[i] = row
	}
	start := u[across]
	u[across], rows = start+first, rows[first:end]
	for i := 0; i < len(p.inWords) && len(rows) > 0; i++ {
		p.inWords[i].narrowRows(u, rows, all)
	}
	for i := 0; i < len(rows) && len(p.inBig) > 0; i, u[across] = i+1, u[across]+1 {
		for _, fence := range p.inBig {
			rows[i].Lo, rows[i].Hi = fence.narrow(Box{u, u}, last, rows[i].Lo, rows[i].Hi)
		}
	}
	u[across] = start
}

// narrowRows is NarrowRows for one fence, and rows that are within its box and within one interval.
func (f *wordFence) narrowRows(u []int, rows []Interval, all Interval) {
	room, slope, loss := f.most, 0, 0 // each row has less room than the one before, by the loss
	for _, t := range f.terms {
		if t.axis == len(u)-1 {
			slope = t.coef
			continue
		}
		if room -= t.coef * u[t.axis]; t.axis == len(u)-2 {
			loss = t.coef
		}
	}
	// Begin with the row that has the least room, and stop at the first that has enough for any interval.
	i, next, enough := 0, 1, max(slope*all.Lo, slope*all.Hi)
	if loss > 0 {
		i, next = len(rows)-1, -1
	}
	for ; uint(i) < uint(len(rows)) && room-i*loss < enough; i += next {
		// Most fences cut few rows, and this test spares the others a division.
		if row := &rows[i]; max(slope*row.Lo, slope*row.Hi) > room-i*loss && row.Lo <= row.Hi {
			row.Lo, row.Hi = narrowBy(slope, room-i*loss, row.Lo, row.Hi)
		}
	}
}
