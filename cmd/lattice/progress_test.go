package main

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/lattice"
	"github.com/latticepath/latticepath/obstacles"
)

// A screen is as much of a terminal as the bar uses. It has few rows, so that it scrolls.
type screen struct {
	columns        int
	lines          [][]byte // all that there have been; the last screenRows are in sight
	top            int      // the first of those
	x, y           int      // y counts from top; an x of columns wraps at the next character
	savedX, savedY int
}

const screenRows = 2

func (s *screen) down() {
	if s.y++; s.y == screenRows {
		s.top, s.y = s.top+1, s.y-1
	}
}

func (s *screen) Write(text []byte) (int, error) {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '\n':
			s.down()
			s.x = 0
		case '\r':
			s.x = 0
		case '\x1b':
			i++
			s.x = min(s.x, s.columns-1) // which cancels a wrap
			map[byte]func(){
				'D': s.down,
				'M': func() { s.y-- },
				'7': func() { s.savedX, s.savedY = s.x, s.y },
				'8': func() { s.x, s.y = s.savedX, s.savedY },
			}[text[i]]()
		default:
			if s.x == s.columns {
				s.down()
				s.x = 0
			}
			for len(s.lines) <= s.top+s.y {
				s.lines = append(s.lines, []byte(strings.Repeat(" ", s.columns)))
			}
			s.lines[s.top+s.y][s.x] = c
			s.x++
		}
	}
	return len(text), nil
}

func (s *screen) String() string {
	var lines []string
	for _, line := range s.lines {
		lines = append(lines, strings.TrimRight(string(line), " "))
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

func TestTheBarShowsTheShareAndTheTimeLeft(t *testing.T) {
	s := &screen{columns: 40}
	bar := &progressBar{screen: s}
	for _, test := range []struct {
		done float64
		want string
	}{
		{0.00001, "  0% |        | 11.6 days left"},
		{0.25, " 25% |##      | 30s left"},
		{1, " 99% |########| 0s left"},
	} {
		if !bar.draw(test.done, 10*time.Second, s.columns) || s.String() != test.want {
			t.Errorf("got %q, want %q", s, test.want)
		}
	}
	if bar.close(); bar.draw(0.5, time.Second, s.columns) || s.String() != "" {
		t.Errorf("a closed bar leaves %q", s)
	}
}

func TestTheBarLeavesNoTraceInTheOutput(t *testing.T) {
	pieces := strings.SplitAfter("0 1\n1 2\n1, 2, 6, 20, 70, 252, 924, 3432, 12870, 48620, 184756, 705432, 2704156\nthe end", " ")
	for _, escapes := range []bool{false, true} {
		for columns := 4; columns <= 80; columns++ {
			got, want := &screen{columns: columns}, &screen{columns: columns}
			bar, underALine := &progressBar{screen: got, escapes: escapes}, false
			for _, piece := range pieces {
				bar.draw(0.5, time.Second, columns)
				underALine = underALine || bar.column > 0 && strings.HasSuffix(strings.Split(got.String(), "%")[0], "\n 50")
				bar.around([]byte(piece), func() {
					bar.draw(0.5, time.Second, columns) // a tick may come at any time
					_, _ = io.WriteString(io.MultiWriter(got, want), piece)
				})
			}
			bar.draw(0.5, time.Second, columns)
			if bar.close(); got.String() != want.String() || underALine != escapes {
				t.Fatalf("%d columns, escapes %v, drawn under a line %v: got\n%s\nwant\n%s", columns, escapes, underALine, got, want)
			}
		}
	}
}

func TestAZeroComesWithWhatMayHaveBeenMeant(t *testing.T) {
	for want, flags := range map[string]request.Request{
		`--forbid ".[not (x>y)]"`: {request.Dims: {"7,4"}, request.Where: {"x>=0", "x>y"}},
		"0..10":                   {request.From: {"0"}, request.Steps: {"1;-1"}, request.Length: {"10"}, request.Stop: {"x=3"}},
		"--steps simple":          {request.Map: {"-"}},
		"":                        {request.Dims: {"7,4"}, request.Where: {"x>=0"}, request.Block: {"0,0"}},
	} {
		template, err := request.Parse(&flags, strings.NewReader("S#.\n.#E\n...\n"), 0)
		if err != nil {
			t.Fatal(err)
		}
		asked, err := template.Problem(expr.Vars{})
		if got := adviceOnZero(&flags, &asked, asked.From); err != nil || !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestTheReasonForAZeroIsSaidOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "stderr")
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	defer func(old *os.File) { os.Stderr = old }(os.Stderr)
	os.Stderr = file
	p := &program{console: new(console), bytes: math.MaxInt64}
	for _, blocked := range []obstacles.Set{obstacles.Points([]int{1, 0}, []int{0, 1}), obstacles.Horse(3, 4), obstacles.Horse(0, 0)} {
		p.noteZero(t.Context(), "the count", &lattice.Problem{To: []int{5, 5}, Blocked: blocked})
	}
	said, err := os.ReadFile(path)
	if err != nil || strings.Count(string(said), "\n") != 1 || !strings.HasPrefix(string(said), "lattice: note: the count is 0 because the target (5,5) is blocked;") {
		t.Errorf("got %q, %v", said, err)
	}
}
