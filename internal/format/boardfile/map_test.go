package boardfile

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// draw writes a board as rows of . # S E, each followed by a slash.
func draw(board Board) string {
	var out strings.Builder
	for y := range board.Height {
		for x := range board.Width {
			switch p := []int{x, y}; {
			case board.Blocked.Contains(p):
				out.WriteByte('#')
			case slices.Equal(p, board.Start):
				out.WriteByte('S')
			case slices.Equal(p, board.Target):
				out.WriteByte('E')
			default:
				out.WriteByte('.')
			}
		}
		out.WriteByte('/')
	}
	return out.String()
}

type mapTest struct{ text, format, walls, open, markers, want string }

func (m mapTest) options() MapOptions {
	return MapOptions{Format: m.format, Walls: m.walls, Open: m.open, Markers: m.markers}
}

const usual = "...#/.#../..../"

var mapForms = []mapTest{
	{text: "\ufeff...#\r\n.#..\r\n....", want: usual},
	{text: "...*\r.x..\r....\r", want: usual},
	{text: "\n  ...@  \n\t.X..\n  \n  ....\n\n", want: usual},
	{text: "．．．＃\n．＃．．\n．．．．\n", want: usual},
	{text: "\"...#\",\n\".#..\",\n....,\n,\n", want: usual},
	{text: "0001\n0100\n0000\n", want: usual},
	{text: "0 0 0 1\n0  1 0 0\n0 0 0 0 \n", want: usual},
	{text: "0,0,0,1,\r\n0,1,0,0,\r\n0,0,0,0,", want: usual},
	{text: "\".\"\t\".\"\t\".\"\t\"#\"\n.\t#\t.\t.\n.;.;.;.\n", want: usual},
	{text: "0.0,0.0,0.0,1.0\n0.0,1.000e+00,0.0,0.0\n0.,0.,0.,0.\n", want: usual},
	{text: ",0,1,2,3\n0,0,0,0,1\n1,0,1,0,0\n2,0,0,0,0\n", want: usual},
	{text: "\t0\t1\t2\t3\r\n0\t.\t.\t.\t#\r\n1\t.\t#\t.\t.\r\n\r\n2\t.\t.\t.\t.\r\n", want: usual},
	{text: "   0  1  2  3\n0  0  0  0  1\n1  0  1  0  0\n2  0  0  0  0\n", want: usual},
	{text: ",0.0,1.0,2.0,3.0\n0.0,0.0,0.0,0.0,1.0\n1.0,0.0,1.0,0.0,0.0\n2.0,0.0,0.0,0.0,0.0\n", want: usual},
	{text: ";0;1;2;3;\n0;5;5;5;2;\n1;5;2;5;5;\n2;5;5;5;5;\n", walls: "2", want: usual},
	{text: "\"\",\"0\",\"1\"\n\"0\",\"S\",\"#\"\n\"1\",\".\",\"E\"\n", want: "S#/.E/"},
	{text: ",0\n0,0.0\n1,1.0\n", want: "./#/"},
	{text: " 0 1\n 0 0\n", want: ".#/../"},
	{text: "SFH\nHFG\n", walls: "H", markers: "SG", want: "S.#/#.E/"},
	{text: "A#S\nE.B\n", markers: "BA", want: "E#./..S/"},
	{text: "2 3\n0 1\n0 0\n", markers: "23", want: "SE/.#/../"},
	{text: "#.1\n*..\n", markers: "#1", want: "S.E/#../"},
	{text: "🐁#\n.🧀\n", markers: "🐁🧀", want: "S#/.E/"},
	{text: "type octile\nheight 1\nwidth 3\nmap\nGTS\n", markers: "SG", want: "E#S/"},
	{text: "3 4\n...#\n.#..\n....\n", want: usual},
	{text: "3,4,,\n0,0,0,1\n0,1,0,0\n0,0,0,0\n", want: usual},
	{text: "3 4\n[[0,0,0,1],[0,1,0,0],[0,0,0,0]]", want: usual},
	{text: "[\"...#\", \".#..\",\n \"....\"]", want: usual},
	{text: "grid = ['0 0 0 1', '0 1 0 0', '0 0 0 0']", want: usual},
	{text: `[[".",".",".","#"],[".","#",".","."],[".",".",".","."]]`, want: usual},
	{text: "['.', '.', '.', '#']\n['.', '#', '.', '.']\n['.', '.', '.', '.']\n", want: usual},
	{text: "array([[0., 0., 0.,\n 1.],\n [0., 1., 0., 0.],\n [0., 0., 0., 0.]])", want: usual},
	{text: "3 4 2\n2 2\n1 4\n", want: usual},
	{text: "# a test\n3,4,2 # the size\n\n(2, 2)\n1;4 # a rock\n", want: usual},
	{text: "type octile\nwidth 4\nheight 3\nmap\n.G.T\n.@S.\n....\n", want: usual},
	{text: "type octile\nheight 3\nwidth 4\nmap\n.W.T\n.@S.\n....\n", walls: "T@", open: "W", want: usual},
	{text: "1 1 1 0\n1 0 1 1\n1 1 1 1\n", walls: "0", want: usual},
	{text: "0,0,0,1\n0,2,0,0\n0,3,0,0\n", walls: "1,2", open: "3", want: usual},
	{text: "0,1,2\n0,0,1\n", walls: "1", open: "2", want: ".#./..#/"},
	{text: "2 2 1 #WHY?\n#TODO!\n1 2\n", want: ".#/../"},
	{text: "2 2 1\n" + strings.Repeat("# a remark\n", 100) + "1 2\n", want: ".#/../"},
	{text: "100 2\n" + strings.Repeat("#.\n", 100), want: strings.Repeat("#./", 100)},
	{text: "[\n" + strings.Repeat("[1,1],\n", 100) + "]", want: strings.Repeat("##/", 100)},
	{text: "2001\n0100\n0030\n", walls: "1", open: "2,3", want: usual},
	{text: "GGGB\nGBGG\nGGGG\n", walls: "B", want: usual},
	{text: "···█\n·█··\n····\n", walls: "█", want: usual},
	{text: "⬜⬜⬜⬛\ufe0f\n⬜\ufe0f⬛⬜⬜\n⬜⬜⬜⬜\n", walls: "⬛\ufe0f", want: usual},
	{text: `["...\u2588", ".\u2588..", "...."]`, walls: "█", want: usual},
	{text: "   #\n #  \n    \n", walls: "#", want: usual},
	{text: `["   #", " #  ", "    "]`, walls: "#", want: usual},
	{text: "... \n. ..\n....\n", walls: " ", want: usual},
	{text: "S  \n # \n  E\n", walls: "#", want: "S../.#./..E/"},
	{text: "+-+-+\n|S. |\n+-+ E\n", walls: "+-|", want: "#####/#S..#/###.E/"},
	{text: "  #####  \n  #S  # \n  # #  \n  #####\n", walls: "#", want: "#####/#S..#/#.#../#####/"},
	{text: "2 3\nS  \n E \n", walls: "#", want: "S../.E./"},
	{text: "sep=;\n0E+00;1E+00\n0;0\n", want: ".#/../"},
	{text: "```text\n3 4\n...#\n.#..\n....\n```\n", want: usual},
	{text: ",,,X\n,X,,\n,,,\n", want: usual},
	{text: "sep=;\r\n;;;1\r\n;1.0;;\r\n;;;\r\n\r\n", want: usual},
	{text: "\t\t\tT\n\tT\t\t\n\t\t\t\n", walls: "T", want: usual},
	{text: "3,4,,\n,,,#\n\"\",#,,\n, ,,\n", want: usual},
	{text: ",,\nS,x,\n,,E\n", want: ".../S#./..E/"},
	{text: "1,1,\n,,\n", want: "##./.../"},
	{text: "S,F,F,\nH,F,G,\n,,,\n", walls: "H", want: "S../#.E/"},
	{text: "~~~#\n~#~.\n~~~~\n", open: "~", want: usual},
	{text: "..*#\n.#..\n..S.\n", open: "*S", want: usual},
	{text: "type tile\nheight 3\nwidth 4\nmap\n.g.t\n.o.s\n....\n", want: usual},
	{text: "type octile\nheight 3\nwidth 4\nmap\n.G.t\n.T.s\n....\n", walls: "T", want: usual},
	{text: "S #\n# E\n", walls: "#", want: "S#/#E/"},
	{text: "b.#\n..a\n", want: "E.#/..S/"},
	{text: "1111\n1S01\n10E1\n", want: "####/#S.#/#.E#/"},
	{text: "1E0\n0S0\n", want: "#E./.S./"},
	{text: "#..\n# . .\n", want: "#../#../"},
	{text: "1#\n..\n", want: "##/../"},
	{text: "0 0\n0 0\n", want: "../../"},
	{text: "1 1\n0 0\n", want: "##/../"},
	{text: "10\n01\n", want: "#./.#/"},
	{text: "1\n0\n", want: "#/./"},
	{text: "1\n.\n", want: "./"},
	{text: "1\nS\n", want: "S/"},
	{text: "1 1\n0\n", want: "./"},
	{text: "2\n*.\n..\n", want: "#./../"},
	{text: "2 2\n0 0\n0 1\n", want: "../.#/"},
	{text: "2 2\n0 0\n0 2\n", walls: "2", want: "../.#/"},
	{text: "2 0\n0 0\n", walls: "2", want: "#./../"},
	{text: "2 2\n1 2\n2 1\n", want: ".#/#./"},
	{text: "1 1 1\n1 1\n", want: "#/"},
	{text: "1 1 1\n0 0 0\n", want: "###/.../"},
	{text: "2 1\n1 1\n", want: "#./../"},
	{text: "3 2\n1 1\n1 1\n", want: "#../.../.../"},
	{text: "2 3 0\n", want: ".../.../"},
	{text: "2 0\n", want: "../../"},
	{text: "1 0\n", format: "listed", want: "./"},
	{text: "1 0\n", format: "drawn", want: "#./"},
	{text: "S\n.\nE\n", want: "S/./E/"},
	{text: `["S",".","E"]`, want: "S/./E/"},
	{text: "[[0.0],[1.0]]", want: "./#/"},
	{text: "100 2\n" + strings.Repeat("1 1\n", 100), want: strings.Repeat("##/", 100)},
	{text: "2 100\n" + strings.Repeat("1 1\n", 100), want: "#./../"},
	{text: strings.Repeat("1 1\n", 100), want: strings.Repeat("##/", 100)},
	{text: "10\n" + strings.Repeat("0000000001\n", 10), want: strings.Repeat(".........#/", 10)},
	{text: strings.Repeat(strings.Repeat("1", 30)+"\n", 2), want: strings.Repeat(strings.Repeat("#", 30)+"/", 2)},
}

func TestMapForms(t *testing.T) {
	for _, test := range mapForms {
		board, err := ReadMap(iotest.OneByteReader(strings.NewReader(test.text)), test.options())
		if err != nil || draw(board) != test.want {
			t.Errorf("%q: got %q, %v; want %q", test.text, draw(board), err, test.want)
		}
	}
}

var badMaps = []mapTest{
	{text: "", want: `no cells`},
	{text: "[]", want: `no cells`},
	{text: ",0,1\n1,0,0\n2,0,0\n", want: `^line 2: .*should start with 0`},
	{text: ",0,1\n0,0,0\n2,0,0\n", want: `^line 3: .*should start with 1`},
	{text: ",0,1\n0,0,0\n1,,\n", want: `^line 3: .*no cells`},
	{text: ",0,1\n0,0,0\n1,,0\n", want: `^line 3: .*empty`},
	{text: "\t0\t1\n0\t\t#\n1\t\t.\n", want: `^line 1: .*numbers 2 columns`},
	{text: "S.\n.E\n", markers: "SG", want: `no "G"; mark its target`},
	{text: "a.\n.B\n", markers: "AB", want: `no "A"; mark its start`},
	{text: "SG\n.G\n", markers: "SG", want: `^line 2: .*second target`},
	{text: "SG\n", markers: "SS", want: `then any other for the target`},
	{text: "SG\n", markers: "S,", want: `then any other for the target`},
	{text: "SG\n", walls: "G", markers: "SG", want: `share a symbol`},
	{text: "3 4 1\n2 2\n", markers: "SG", want: `listed.*MapOptions.Markers`},
	{text: "...", format: "png", want: `MapOptions.Format`},
	{text: "1 0\n", want: `^line 1: .*MapOptions.Format`},
	{text: "1 1 0\n", want: `^line 1: .*MapOptions.Format`},
	{text: "1 1\n1 1\n", want: `^line 1: .*MapOptions.Format`},
	{text: "2 2\n1 1\n1 1\n", want: `^line 1: .*MapOptions.Format`},
	{text: "....\n.#.\n....\n", want: `^line 2: .*3 cells`},
	{text: "0101\n010\n", want: `^line 2: .*first row has 4`},
	{text: "#####\n#   #\n", want: `^line 2: .*MapOptions.Walls`},
	{text: "0,0,0\n0,2,0\n", want: `^line 2: .*"2" at 1,1.*MapOptions.Walls`},
	{text: "3 2\n0 0\n0 0\n0 2\n", want: `^line 4: .*MapOptions.Walls`},
	{text: "0120\n0000\n", want: `^line 1: .*"2" at 2,0.*MapOptions.Walls`},
	{text: "Level one\n..\n", want: `^line 1: .*title`},
	{text: "0,10\n0,0\n", walls: "1", want: `^line 1: .*"10"`},
	{text: "0,0,0\n0,,0\n", want: `^line 2: .*empty`},
	{text: "\tX\t.\nX\t.\t\n", want: `^line 2: .*tabs`},
	{text: ",X,\nX,\n", want: `^line 2: .*2 cells`},
	{text: strings.Repeat("X,\n", 100) + ".,X\n", want: `^line 101: .*empty cells, and also "\."`},
	{text: "..#\n.T.\n", walls: "T", want: `^line 1: .*"#" at 2,0.*MapOptions.Open`},
	{text: "..#\n.T.\n", walls: "T", open: ".", want: `^line 1: .*"#" at 2,0`},
	{text: "3 3 1\n...\n.#.\n", walls: "#", want: `^line 1: .*"3" at 0,0, "1" at 2,0`},
	{text: "110\n011\n", open: "1", want: `^line 1: .*no wall, so "0"`},
	{text: "..#\n", walls: "#", open: "#", want: `shares a symbol`},
	{text: "type octile\nheight 1\nwidth 3\nmap\n.@T\n", walls: "T", want: `^line 5: .*"@" at 1,0`},
	{text: "type hex\nheight 1\nwidth 1\nmap\n.\n", want: `^line 1: "type hex"`},
	{text: "S  \n E \n", walls: "#", want: `^line 1: .*open cells or padding`},
	{text: "0.0\n1.0\n", want: `^line 1: .*one cell or a packed row`},
	{text: "4 3\n...#\n.#..\n....\n", want: `^line 2: .*height 4 and width 3`},
	{text: "3 2\n..\n..\n", want: `^line 1: .*has 2 rows`},
	{text: "3 1\n2 2\n", walls: "2", want: `listed.*MapOptions.Walls`},
	{text: "3 2\n0 0\n0 1\n", walls: "1", want: `^line 1: .*has 2 rows`},
	{text: "1 2\n..\n..\n", want: `^line 3: .*too many`},
	{text: "1 1\n. .\n", want: `^line 2: .*size line`},
	{text: "1000000000000 2\n..\n", want: `^line 1: .*has 1 row`},
	{text: "S..\n.S.\n", want: `^line 2: .*second start`},
	{text: "E.G\n", want: `^line 1: .*second target`},
	{text: "5 6 3\n2 2\n1 4\n", want: `^line 1: .*3 walls.*lists 2`},
	{text: "5 6 1\n2 2\n1 4\n", want: `^line 3: .*too many`},
	{text: "5 6 2\n2 2\n0 4\n", want: `^line 3: .*counted from 1`},
	{text: "5 6 2\n2 2\n1 x\n", want: `^line 3: "x"`},
	{text: "5 6 1000000000000\n2 2\n", want: `^line 1: .*lists 1`},
	{text: "3 4 1\n2 2\n", walls: "#", want: `MapOptions.Walls`},
	{text: "type octile\nheight 1\nmap\n.\n", want: `^line 3: .*width W`},
	{text: "type octile\nheight 2\nwidth 1\nmap\n.\n", want: `^line 2: .*has 1 row`},
	{text: "type octile\nheight 1\nwidth 1\nmap\n#\n", want: `^line 5: .*MapOptions.Walls`},
	{text: "[[0,1],\n[0]]", want: `^line 2: .*1 cell`},
	{text: "[\"..\",\n\".\"\n]", want: `^line 2: .*1 cell`},
	{text: "[[0,1]]\n[[0,1]]", want: `^line 2: .*after the list`},
	{text: "[[10],[11]]", want: `^line 1: .*"10"`},
	{text: "[[0,1],[0,0]", want: `^line 1: .*never closes`},
	{text: "\xb7\xb7#\n", walls: "#", want: `^line 1: .*UTF-8`},
	{text: "..#\n.\xb7.\n", want: `^line 2: .*UTF-8`},
	{text: "5 6 2\n2 2\n#REF!,1\n1 4\n", want: `^line 3: "#REF!" is a spreadsheet's error`},
	{text: "100 2\n#.\n#\n" + strings.Repeat("#.\n", 98), want: `^line 3: .*1 cell`},
	{text: "PK\x03\x04\x14\x00", walls: "#", want: `^line 1: .*binary`},
}

func TestBadMaps(t *testing.T) {
	for _, test := range badMaps {
		board, err := ReadMap(strings.NewReader(test.text), test.options())
		if !errors.Is(err, fault.ErrInvalid) || !regexp.MustCompile(test.want).MatchString(err.Error()) {
			t.Errorf("%q: got %q, %v; want %s", test.text, draw(board), err, test.want)
		}
	}
}

// Small boards are where the formats overlap. Naming a file's format may settle
// a doubt, but must never change what is read.
func TestDetectionNeverChangesABoard(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 5000 {
		height, width, count := 1+random.IntN(3), 1+random.IntN(3), random.IntN(4)
		format, text := "listed", fmt.Sprintln(height, width, count)
		if height == width && random.IntN(2) == 0 {
			text = fmt.Sprintln(height, count)
		}
		for range count {
			text += fmt.Sprintln(1+random.IntN(height), 1+random.IntN(width))
		}
		if random.IntN(2) == 0 {
			format, text = "drawn", []string{"", fmt.Sprintln(height, width)}[random.IntN(2)]
			symbols, gap := []string{"01", ".#"}[random.IntN(2)], []string{"", " "}[random.IntN(2)]
			for range height {
				for range width {
					text += string(symbols[random.IntN(2)]) + gap
				}
				text += "\n"
			}
		}
		want, wantErr := ReadMap(strings.NewReader(text), MapOptions{Format: format})
		got, err := ReadMap(strings.NewReader(text), MapOptions{})
		if wantErr != nil || (err == nil && draw(got) != draw(want)) || (err != nil && !strings.Contains(err.Error(), "valid listed")) {
			t.Fatalf("%q: got %q, %v; want %q, %v", text, draw(got), err, draw(want), wantErr)
		}
	}
}

func TestListedMapMayBeHuge(t *testing.T) {
	board, err := ReadMap(strings.NewReader("1e18 1e18 1\n1e18 1\n"), MapOptions{})
	if err != nil || !board.Blocked.Contains([]int{0, 1e18 - 1}) || !board.Blocked.Contains([]int{1e18, 0}) || board.Blocked.Contains([]int{1e18 - 1, 0}) {
		t.Errorf("got %v, %v", board, err)
	}
	if _, err := ReadMap(strings.NewReader("1e19 5 0\n"), MapOptions{}); !errors.Is(err, fault.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

func TestReadErrorOutranksWhatItCauses(t *testing.T) {
	cause := errors.New("disk failed")
	failing := func(text string) io.Reader { return io.MultiReader(strings.NewReader(text), iotest.ErrReader(cause)) }
	if _, err := ReadMap(failing("..\n..\n"), MapOptions{}); !errors.Is(err, cause) {
		t.Errorf("map: got %v", err)
	}
	if _, err := ReadPoints(failing("[[1,2],\n"), 2); !errors.Is(err, cause) {
		t.Errorf("points: got %v", err)
	}
}

func randomRows(width, height int) []string {
	random := rand.New(rand.NewPCG(3, 4))
	rows := make([]string, height)
	for y := range rows {
		row := make([]byte, width)
		for x := range row {
			row[x] = ".......#"[random.IntN(8)]
		}
		rows[y] = string(row)
	}
	return rows
}

// A large file is read in parallel, and must give what a stream gives.
func TestLargeFileMatchesStream(t *testing.T) {
	const width, height = 1001, 2600
	rows := randomRows(width, height)
	edited := func(edit func(rows []string)) string {
		copied := slices.Clone(rows)
		edit(copied)
		return strings.Join(copied, "\n")
	}
	plain := strings.Join(rows, "\n")
	if board, err := ReadMap(fileOf(t, plain), MapOptions{}); err != nil || draw(board) != strings.Join(rows, "/")+"/" {
		t.Fatalf("the board differs; error %v", err)
	}
	for name, text := range map[string]string{
		"CRLF":      strings.Join(rows, "\r\n") + "\r\n",
		"CR":        strings.Join(rows, "\r"),
		"BOM":       "\ufeff" + plain,
		"sized":     fmt.Sprintf("%d %d\n%s\n", height, width, plain),
		"too long":  fmt.Sprintf("%d %d\n%s\n", height-9, width, plain),
		"too short": fmt.Sprintf("%d %d\n%s\n", height+9, width, plain),
		"marked":    edited(func(r []string) { r[200], r[1400] = "S"+r[200][1:], r[1400][1:]+"E" }),
		"blank":     edited(func(r []string) { r[1500] += "\n" }),
		"padded":    edited(func(r []string) { r[0] += strings.Repeat(" ", 500) }),
		"shifted":   edited(func(r []string) { r[1500], r[1501] = r[1500][1:], r[1501]+"." }),
		"unknown":   edited(func(r []string) { r[2599] = r[2599][1:] + "?" }),
	} {
		got, err := ReadMap(fileOf(t, text), MapOptions{})
		want, wantErr := ReadMap(strings.NewReader(text), MapOptions{})
		if fmt.Sprint(err, got.Height, got.Start, got.Target) != fmt.Sprint(wantErr, want.Height, want.Start, want.Target) {
			t.Errorf("%s: got %v, want %v", name, err, wantErr)
		} else if err == nil && !slices.Equal(got.Blocked.(*shape.Grid).Bits, want.Blocked.(*shape.Grid).Bits) {
			t.Errorf("%s: the walls differ", name)
		}
	}
}

func TestClassifyMatchesItsTwin(t *testing.T) {
	const guard = 0xdeadbeef
	random := rand.New(rand.NewPCG(5, 6))
	tables := new(symbolTables)
	for i, c := range []byte(".0#*@Xx1") {
		if tables.plain.add(c); i >= 2 {
			tables.wall.add(c)
		}
	}
	for n := range 260 {
		cells := make([]byte, n)
		for i := range cells {
			cells[i] = ".0#*@Xx1"[random.IntN(8)]
		}
		words := (n + 63) / 64
		got, want := slices.Repeat([]uint64{guard}, words+1), slices.Repeat([]uint64{guard}, words+1)
		if !classify(got, cells, tables) || !classifyGo(want, cells, tables) || !slices.Equal(got, want) || got[words] != guard {
			t.Fatalf("%q: got %x, want %x", cells, got, want)
		}
		for c := 0; c < 256 && n > 0; c++ {
			changed := slices.Clone(cells)
			changed[random.IntN(n)] = byte(c)
			if classify(got, changed, tables) != (strings.IndexByte(".0#*@Xx1", byte(c)) >= 0) {
				t.Fatalf("%q is misjudged", changed)
			}
		}
	}
}

func FuzzReadMap(f *testing.F) {
	for _, test := range slices.Concat(mapForms, badMaps) {
		f.Add(test.text, test.walls, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text, walls string, format uint8) {
		board, err := ReadMap(strings.NewReader(text), MapOptions{Format: []string{"", "drawn", "listed", "movingai"}[format%4], Walls: walls})
		if err != nil {
			checkError(t, err)
			return
		}
		grid, drawn := board.Blocked.(*shape.Grid)
		if board.Width < 1 || board.Height < 1 || (drawn && len(grid.Bits) != grid.Height*grid.Stride) {
			t.Fatalf("malformed board %+v", board)
		}
		if drawn {
			again, err := ReadMap(strings.NewReader(strings.ReplaceAll(draw(board), "/", "\n")), MapOptions{})
			if err != nil || draw(again) != draw(board) || !slices.Equal(again.Blocked.(*shape.Grid).Bits, grid.Bits) {
				t.Fatalf("%q reads back as %q, %v", draw(board), draw(again), err)
			}
		}
	})
}

func BenchmarkReadMap(b *testing.B) {
	text := strings.Join(randomRows(5000, 5000), "\n")
	file := fileOf(b, text)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := file.Seek(0, 0); err != nil {
			b.Fatal(err)
		}
		if _, err := ReadMap(file, MapOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestWithWallsAUsualMarkerCountsIfItOccursOnce(t *testing.T) {
	dots, grass := strings.Repeat(strings.Repeat(".", 999)+"\n", 1100), strings.Repeat(strings.Repeat("G", 999)+"\n", 1100) // which are read in bulk
	row := func(start, floor string) string { return start + strings.Repeat(floor, 999-len(start)) + "\n" }
	for text, want := range map[string]string{
		"S...\n..G.\n":                         `^\[0 0\] \[2 1\]`,
		"SFFF\nFFGF\n":                         `^\[0 0\] \[2 1\]`,
		"SF\n#E\n":                             `^\[0 0\] \[1 1\]`,
		"SS#\nSSS\n":                           `^\[\] \[\] <nil>`,
		row("a", ".") + dots + row("..b", "."): `^\[0 0\] \[2 1101\]`,
		row("G", "#") + grass + row("B", "G"):  `^\[\] \[0 1101\]`,
		"S..E\n..G.\n":                         `line 2: .*"\." at 1,0, "G" at 2,1`,
		"SF\n#G\n":                             `line 1: .*"F" at 1,0, "G" at 1,1`,
		dots + row("G", ".") + dots + row("G", "."): `line 1101: .*"G" at 0,1100 and elsewhere`,
		dots + dots + row("~", "."):                 `line 2201: .*"~" at 0,2200`,
	} {
		board, err := ReadMap(fileOf(t, text), MapOptions{Walls: "#"})
		if got := fmt.Sprint(board.Start, board.Target, err); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%.30q: got %s; want %s", text, got, want)
		}
	}
}

func TestWallsInTheDefaultCorners(t *testing.T) {
	const movingAI = "type octile\nheight 2\nwidth 2\nmap\n"
	for _, test := range []mapTest{
		{text: "10\n11\n", want: "MapOptions.Walls 0"},
		{text: "[[1.0,0.0],[1.0,1.0]]", want: "MapOptions.Walls 0"},
		{text: movingAI + "..\n.T\n", want: "(1,1) is a wall"},
		{text: "10\n11\n", walls: "1", want: "<nil>"},
		{text: "S#\nX.\n", want: `its one "X"`},
		{text: "@#\n.E\n", want: `its one "@"`},
		{text: "S#\nX.\n", walls: "#X", want: "<nil>"},
		{text: "SX\n..\n", want: "<nil>"},
		{text: "S#X\nX..\n", want: "<nil>"},
		{text: "10\n10\n", want: "<nil>"},
		{text: "11\n11\n", want: "<nil>"},
		{text: "#.\n##\n", want: "<nil>"},
		{text: movingAI + ".T\nT.\n", want: "<nil>"},
	} {
		board, err := ReadMap(strings.NewReader(test.text), test.options())
		if got := fmt.Sprint(CheckDefaultEnds(board.Blocked, [][]int{{0, 0}, {1, 1}}, false)); err != nil || !strings.Contains(got, test.want) {
			t.Errorf("%q: got %s, %v; want %s", test.text, got, err, test.want)
		}
	}
}
