package boardfile

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// describeValues writes each cell, with ! after a wall, and then the marked ends.
func describeValues(b Board) string {
	var text strings.Builder
	for y := range b.Height {
		for x := range b.Width {
			switch cells := b.Cells; {
			case cells == nil:
			case cells.Symbols != nil:
				text.WriteRune(rune(cells.Word(int64(x), int64(y))))
			default:
				whole := cells.At(big.NewInt(int64(x)), big.NewInt(int64(y)))
				text.WriteString(new(big.Rat).SetFrac(whole, cells.Denominator).RatString())
			}
			if b.Blocked.Contains([]int{x, y}) {
				text.WriteByte('!')
			}
			text.WriteByte(' ')
		}
		text.WriteString("| ")
	}
	return text.String() + fmt.Sprint(b.Start, b.Target)
}

func TestMapsOfValues(t *testing.T) {
	const plain = "1 -12 3 | 40 5 6 | [] []"
	for _, c := range []struct{ text, walls, markers, want string }{
		{text: "1,-12,3\n40,5,6\n", want: plain},
		{text: "\ufeff1;-12;3;\r\n40;5;6;\r\n;;;\r\n", want: plain},
		{text: "\t1\t−12\t3\n\t40\t5\t6", want: plain},
		{text: "  1 -12   3\n\n 40   5   6\n", want: plain},
		{text: `"1","-12.0","+3"` + "\n" + `"4e1","05","12/2"`, want: plain},
		{text: "2 3\n1 -12 3\n40 5 6\n", want: plain},
		{text: ",0,1,2\n0,1,-12,3\n1,40,5,6\n", want: plain},
		{text: "    0   1  2\n0   1 -12  3\n1  40   5  6\n", want: plain},
		{text: "grid = [[1, -12, 3],\n [40, 5, 6]]", want: plain},
		{text: "array([[  1., -12.,   3.],\n       [ 40.,   5.,   6.]])", want: plain},
		{text: "[1, -12, 3]\n[40, 5, 6]\n", want: plain},
		{text: "0.25 .5\n-1/3 1e30\n", want: "1/4 1/2 | -1/3 1000000000000000000000000000000 | [] []"},
		{text: "2 2\n10\n01\n", want: "1 0 | 0 1 | [] []"},
		{text: "2\n10\n01\n", want: "1 0 | 0 1 | [] []"},
		{text: "23\n10\n01\n", want: "2 3 | 1 0 | 0 1 | [] []"},
		{text: "2 1\n15\n7\n", want: "15 | 7 | [] []"},
		{text: "5 2\n1 0\n", want: "5 2 | 1 0 | [] []"},
		{text: "[[12],[5]]", want: "12 | 5 | [] []"},
		{text: "1#\nX2\n", walls: "X", want: "1 0! | 0! 2 | [] []"},
		{text: "10 1\n0 10.0\n", walls: "10", want: "0! 1 | 0 0! | [] []"},
		{text: "11 1\n0 9\n", walls: "10,99", want: "11 1 | 0 9 | [] []"},
		{text: "0 1\n0 1\n", walls: "-1", want: "0 1 | 0 1 | [] []"},
		{text: "NA,1\n2,3\n", walls: "NA", want: "0! 1 | 2 3 | [] []"},
		{text: "7 3\n4 12\n", markers: "34", want: "7 0 | 0 12 | [1 0] [0 1]"},
		{text: "1 34\n3 4\n", markers: "34", want: "1 0 | 3 4 | [1 0] []"},
		{text: `["aS","中#"]`, markers: "S", want: "a S | 中 #! | [1 0] []"},
		{text: "50\n15\n", walls: "01", want: "5 0! | 0! 5 | [] []"},
		{text: "50\n95\n", markers: "09", want: "5 0 | 0 5 | [1 0] [0 1]"},
		{text: "1,20\n10,2\n", walls: "10 20", want: "1 0! | 0! 2 | [] []"},
		{text: "\t9\t2\n\t4\t5\n", want: "9 2 | 4 5 | [] []"},
		{text: "int a[2][3] = {{1, -12, 3}, {40, 5, 6}};", want: plain},
		{text: "(a\nb)\n", want: "( a | b ) | [] []"},
	} {
		b, err := ReadMap(strings.NewReader(c.text), MapOptions{Values: true, Walls: c.walls, Markers: c.markers})
		if err != nil || describeValues(b) != c.want {
			t.Errorf("%q: got %q, %v; want %q", c.text, describeValues(b), err, c.want)
		}
	}
}

func TestBadMapsOfValues(t *testing.T) {
	for text, want := range map[string]string{
		"1, 2, 3\n4, 5\n":          `line 2: "4, 5" has 2 cells, but line 1 has 3`,
		"1 2 3\n456\n":             `line 2: "456" has 1 cell`,
		"1,,3\n4,5,6\n":            `line 1: "1,,3" has a blank cell at x=1`,
		"1\t2\t3\n\t5\t6\n":        `line 2: "\t5\t6" has a blank cell at x=0`,
		"１，２，３\n４，５\n":             `line 2: "４，５" has 2 cells`,
		"1,2,3\n,,\n4,5,6\n":       `line 2: ",," has only blank cells`,
		"1,5;2,5\n3,5;4,5\n":       `line 1: "1,5;2,5" has the cell "1,5", whose comma`,
		"0;2\n3,5\n":               `line 2: "3,5" is split in another way`,
		"1,2,3\n4,NA,6\n":          `line 2: "4,NA,6" has "NA" at 1,1`,
		"10,2,3\n4,?,6\n":          `line 2: "4,?,6" has "?" at 1,1`,
		"1 2 3\n4 1/0 6\n":         `line 2: the cell "1/0" divides by zero`,
		"2 2\n1 5\n4 2\n":          `line 1: "2 2" could be the map's size or its first row`,
		"3 3\n123\n456\n":          `line 1: "3 3" fits neither`,
		"[[1, 2],\n [3]]":          `line 2: "[3]" has 1 cell`,
		",0,1\n0,1,2\n2,3,4\n":     `line 3: "2,3,4" should start with 1`,
		"[[1,null],[3,4]]":         `line 1: "[1,null]" has "null" at 1,0`,
		"1.000;950;7\n3;2.500;1\n": `line 1: "1.000;950;7" has the cell "1.000", whose point`,
		"\t2\t2\n\t4\t5\n\t6\t7\n": `could be the map's size or its first row`,
		"type octile\nheight 1":    `has no values`,
	} {
		if _, err := ReadMap(strings.NewReader(text), MapOptions{Values: true}); !errors.Is(err, fault.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAMapOfWallsTakesLongCells(t *testing.T) {
	for _, c := range []struct{ text, walls, markers, want string }{
		{text: "0 -1\n-1.0 0\n", walls: "-1", want: " ! | !  | [] []"},
		{text: "[[0,10],[0,0]]", walls: "10", want: " ! |   | [] []"},
		{text: "1,0,2\n2,2,0\n", walls: "10", want: "! !  |   ! | [] []"},
		{text: "10,0,1\n0,0,20\n", markers: "10,20", want: "  ! |    | [0 0] [2 1]"},
		{text: ". 0 .\n. . 9\n", markers: "09", want: "   |    | [1 0] [2 1]"},
		{text: "2 0 2\n1 2 2\n", walls: "01", want: " !  | !   | [] []"},
		{text: "0 1 0\n0 0 0\n", walls: "11", want: " !  |    | [] []"},
		{text: "P.\n#E\n", markers: "P", want: "  | !  | [0 0] [1 1]"},
	} {
		b, err := ReadMap(strings.NewReader(c.text), MapOptions{Walls: c.walls, Markers: c.markers})
		if err != nil || describeValues(b) != c.want {
			t.Errorf("%q: got %q, %v; want %q", c.text, describeValues(b), err, c.want)
		}
	}
	if _, err := ReadMap(strings.NewReader("10,0,0\n0,0,0\n"), MapOptions{Markers: "10,20"}); err == nil || !strings.Contains(err.Error(), `no "20"`) {
		t.Errorf("got %v", err)
	}
}

// A large file of digits has a reader of its own, which must agree with the general one or leave the file to it.
func TestPackedDigitsAreReadAlikeFromAFile(t *testing.T) {
	const width, height = 1031, 1024
	r, rows := rand.New(rand.NewPCG(1, 2)), make([]string, height)
	for y := range rows {
		row := make([]byte, width)
		for x := range row {
			row[x] = byte('0' + r.IntN(10))
		}
		rows[y] = string(row)
	}
	unix := strings.Join(rows, "\n")
	for name, c := range map[string]struct {
		text     string
		isPacked bool
	}{
		"no last line end": {unix, true},
		"a size line":      {fmt.Sprintf("%d %d\r\n%s\r\n\r\n", height, width, strings.Join(rows, "\r\n")), true},
		"a late colon":     {unix[:len(unix)-9] + ":" + unix[len(unix)-8:], false},
		"a short last row": {unix + "\n123\n", false},
	} {
		path := filepath.Join(t.TempDir(), "map")
		if err := os.WriteFile(path, []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		file, _ := os.Open(path)
		got, err := ReadMap(file, MapOptions{Values: true})
		file.Close()
		want, wantErr := ReadMap(strings.NewReader(c.text), MapOptions{Values: true})
		if fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Fatalf("%s: got %v, want %v", name, err, wantErr)
		}
		if err != nil {
			continue
		}
		var a, b strings.Builder
		_, _ = got.Cells.WriteCanonical(&a), want.Cells.WriteCanonical(&b)
		if a.String() != b.String() || got.Cells.DigitRow(0) != nil != c.isPacked {
			t.Errorf("%s: the cells differ, or were read in the other way", name)
		}
	}
}
