package boardfile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// pointForms all hold the points (1,2) and (3,0).
var pointForms = map[string]string{
	"plain":                      "1,2\n3,0\n",
	"BOM and CRLF":               "\ufeff1,2\r\n3,0\r\n",
	"CR":                         "1,2\r3,0",
	"UTF-16":                     "\xff\xfe1\x00\t\x002\x00\n\x003\x00\t\x000\x00",
	"semicolons":                 "1;2\n3;0\n",
	"padded":                     "\n  1 ,  2 \n\n3,\t0\n\n",
	"aligned with tabs":          "\t1\t\t2\n\t3\t\t0\t\n",
	"mixed separators":           "1,2\n3 0\n",
	"quoted":                     "\"x\",\"y\"\n\"1\",\"2\"\n\"3\",\"0\"\n",
	"single quotes":              "'1','2'\n'3','0'\n",
	"quoted whole":               "\"y,x\"\n\"2,1\"\n\"0,3\"\n",
	"quoted tuples":              "point\n\"(1, 2)\"\n\"(3, 0)\"\n",
	"trailing separators":        "1,2,\n3,0,,\n,,\n",
	"brackets":                   "(1, 2)\n[3, 0],\n",
	"brackets, then none":        "(1, 2)\n3,0\n",
	"brackets on one line":       "(1, 2), (3, 0)\n",
	"bracketed header":           "(row, col)\n(2, 1)\n(0, 3)\n",
	"spellings":                  "+1,2.0\n003,−0\n",
	"full-width":                 "１，２\n３，０\n",
	"three decimals":             "1.000,2.000\n3.000,0.000\n",
	"decimal commas":             "x;y\n1,0;2,00\n3,0;0,0\n",
	"comments":                   "# walls\n1,2 # a rock; big\n#5,5\n3,0\n",
	"shouted comments":           "#TODO!\n1,2 #WHY?\n#NOTE!, see 3\n###, more\n3,0\n",
	"comment about rows":         "# rows and columns count from 0\n1,2\n3,0\n",
	"totals as a note":           "x,y,kind\n1,2,mean\n3,0,Total\n",
	"totals within a row":        "id,kind,x,y\n7,sum,1,2\n8,average,3,0\n",
	"numpy savetxt":              "# x y\n1.000000000000000000e+00 2.000000000000000000e+00\n3.0e+00 0.0e+00\n",
	"comment on axes":            "# y is down, x is right\n1,2\n3,0\n",
	"numpy print":                "[[1 2]\n [3 0]]\n",
	"numpy repr":                 "array([[1., 2.],\n       [3., 0.]], dtype=float32)\n",
	"Python list":                "rocks = [\n  (1, 2),  # big\n  (3, 0),\n]\n",
	"Python set":                 "{(1, 2), (3, 0)}",
	"JSON":                       "[\n [\n  1,\n  2\n ],\n [3, 0]\n]\n",
	"JSON with a header":         `[["y","x"],[2,1],[0,3]]`,
	"JSON objects":               `[{"y":2,"x":1,"note":"a, \"b\""},{"x":3,"y":0}]`,
	"JSON Lines":                 "{\"x\": 1, \"y\": 2}\n{\"x\": 3, \"y\": 0}\n",
	"title":                      "Blocked cells, survey 2\n\nX,Y\n1,2\n3,0\n",
	"title alone":                "Level 2 rocks\n1 2\n3 0\n",
	"title with a date":          "Report, March 3, 2024\n2024-03-03\nExported 2024-03-03, 10:00\n1,2\n3,0\n",
	"title with a year":          "2024 survey\n1,2\n3,0\n",
	"title in brackets":          "[Survey] rocks\n1,2\n3,0\n",
	"title on two lines":         "\"Rocks,\nnorth\",\n1,2\n3,0\n",
	"title in Latin-1":           "Felsen f\xfcr alle\n1,2\n3,0\n",
	"title naming the axes":      "The x and y of the rocks\n1 2\n3 0\n",
	"title, then a header":       "Rocks (row, col)\nx,y\n1,2\n3,0\n",
	"two titles":                 "Rocks (x, y)\nsurveyed today\n1,2\n3,0\n",
	"title with an order":        "Rocks (row, col)\n2,1\n0,3\n",
	"Excel's sep":                "sep=;\nx;y\n1;2\n3;0\n",
	"title of two words":         "Blocked cells\n1,2\n3,0\n",
	"the same, set apart":        "Blocked cells\n\n1 2\n3 0\n",
	"comment on the size":        "# 3 rows, 4 columns\n1,2\n3,0\n",
	"column first":               "# cells as (col, row)\n1,2\n3,0\n",
	"row first, and a header":    "# cells as (row, col)\nx,y\n1,2\n3,0\n",
	"Excel's header":             "Column 1,Column 2\n1,2\n3,0\n",
	"ids of walls":               "wall_id,x,y\n0,1,2\n1,3,0\n",
	"comment on the file's rows": "# each row is a point; column 1 is x\n1,2\n3,0\n",
	"comment with a condition":   "# points with y > x, or y = x - 3\n1,2\n3,0\n",
	"title with a colon":         "Blocked cells:\n1 2\n3 0\n",
	"all true":                   "x,y,blocked\n1,2,true\n3,0,TRUE\n",
	"ids of 0 and 1":             "id,x,y,height\n0,1,2,5\n1,3,0,6\n",
	"R's header":                 "V1,V2\n1,2\n3,0\n",
	"swapped header":             "y,x\n2,1\n0,3\n",
	"row and column":             "Row;Column\n2;1\n0;3\n",
	"Chinese header":             "行，列\n2,1\n0,3\n",
	"numbered axes":              "x2 x1\n2 1\n0 3\n",
	"numbered from 0":            "x1,x0\n2,1\n0,3\n",
	"longer names":               "id,pos_y,PosX\n7,2,1\n8,0,3\n",
	"joined names":               "ycoord,xcoord\n2,1\n0,3\n",
	"names with units":           "Y (m),X (m)\n2,1\n0,3\n",
	"header split its way":       "y x\n2,1\n0,3\n",
	"header with a comment":      "y,x # swapped\n2,1\n0,3\n",
	"radius":                     "x,y,r\n1,2,9\n3,0,9\n",
	"data frame":                 ",x,y,note\n0,1,2,\"big, grey\"\n1,3,0,\n",
	"data frame with tabs":       "\ty\tx\n0\t2\t1\n1\t0\t3\n",
	"data frame unnamed":         ",0,1\n0,1,2\n1,3,0\n",
	"data frame printed":         "   y  x\n0  2  1\n1  0  3\n",
	"column called #":            "#,y,x\n1,2,1\n2,0,3\n",
	"# in a name":                "Item #,y,x\n1,2,1\n2,0,3\n",
	"# in a note":                "note,x,y\nrock #1,1,2\n(old) pond,3,0\n",
	"separator in a note":        "x,y,note\n1,2,big; grey\n3,0,a|b\n",
	"newline in a note":          "x,y,note\n1,2,\"big\n5,5,\"\"grey\"\"\n# too\"\n3,0,pond\n",
	"header repeated":            "x,y\n1,2\n\ufeffx,y\n3,0\n",
	"Markdown":                   "```\n| y | x |\n|---|--:|\n| 2 | 1 |\n| 0 | 3 |\n```\n",
}

func TestPointForms(t *testing.T) {
	for name, text := range pointForms {
		points, err := ReadPoints(iotest.OneByteReader(strings.NewReader(text)), 2)
		if err != nil || !slices.Equal(points.Listed.Coords, []int{1, 2, 3, 0}) {
			t.Errorf("%s: got %v, %v", name, points, err)
		}
	}
}

func TestPointValues(t *testing.T) {
	for _, test := range []struct {
		text string
		axes int
		want []int
	}{
		{"", 2, nil},
		{"# none\n\n", 2, nil},
		{"Rocks\nx,y\n", 2, nil},
		{"[]", 2, nil},
		{"0,1\n3,0\n", 2, []int{0, 1, 3, 0}},
		{"0,1\n3.0,0.0\n", 2, []int{0, 1, 3, 0}},
		{"block,x,y\n0,1,2\n1,3,0\n2,4,4\n", 2, []int{1, 2, 3, 0, 4, 4}},
		{"x,y,id\n#4,5,1\n", 2, nil},
		{"id,x,y\n# rocks, by x, and y\n#1,4\n", 2, nil},
		{"#1,4,5\nid,x,y\n", 2, nil},
		{"2024-03-03\n1,2,3\n", 3, []int{1, 2, 3}},
		{"y x\n2,1\n0, 3\n", 2, []int{1, 2, 3, 0}},
		{"1,010\n", 2, []int{1, 10}},
		{"-1e18,1000000000000000000\n", 2, []int{-1e18, 1e18}},
		{"Level 2\nx\n4\n-5\n", 1, []int{4, -5}},
		{"a,b,c\n1,2,3\n", 3, []int{1, 2, 3}},
		{"w,x,y,z\n4,1,2,3\n", 4, []int{1, 2, 3, 4}},
		{"x5,x4,x3,x2,x1\n5,4,3,2,1\n", 5, []int{1, 2, 3, 4, 5}},
	} {
		points, err := ReadPoints(strings.NewReader(test.text), test.axes)
		if err != nil || !slices.Equal(points.Listed.Coords, test.want) {
			t.Errorf("%q: got %v, %v", test.text, points, err)
		}
	}
}

// badPoints maps two-axis files to their errors.
var badPoints = map[string]string{
	"1,2\n4..3,0\n":                        `^line 2: .*backwards; write 3\.\.4`,
	"1,2\n3..,0\n":                         `^line 2: "3\.\." is not a number, or a range`,
	"1,2\n3..4.5,0\n":                      `^line 2: .*not a whole`,
	"3..4x,0..1\n1,2\n":                    `^line 1: .*"3\.\.4x" is not a number`,
	"one,0..1\n3..4,2\n":                   `^line 1: .*damaged`,
	"3-4,0-1\n1,2\n":                       `^line 1: .*damaged`,
	"3..4\n1,2\n":                          `^line 1: .*1 cell`,
	"1,2x\n3,0\n":                          `^line 1: .*"2x" is not a number`,
	"l,2\n3,0\n":                           `^line 1: .*damaged`,
	"1x,2x\n3,0\n":                         `^line 1: .*damaged`,
	"1 2x\n3,0\n":                          `^line 1: .*damaged`,
	"12x\n3,0\n":                           `^line 1: .*damaged`,
	"1,2x,3y\n3,0\n":                       `^line 1: .*damaged`,
	"1;q\n3,0\n":                           `^line 1: .*damaged`,
	"l,O\n3,0\n":                           `^line 1: .*damaged`,
	"1:2\n3,0\n":                           `^line 1: .*damaged`,
	"1.2\n3,0\n":                           `^line 1: .*1 cell`,
	"x=1,y=2\n3,0\n":                       `^line 1: .*damaged`,
	"NaN,NaN\n3,0\n":                       `^line 1: .*damaged`,
	"1,2,rock\n3,0\n":                      `^line 1: .*damaged`,
	"1,2,rock\n3,0,pond\n":                 `^line 1: .*header`,
	"rocks: (1,2)\n(3,0)\n":                `^line 1: .*damaged`,
	"size = (3, 2)\n1,2\n":                 `^line 1: .*damaged`,
	"(l,2)\n(3,0)\n":                       `^line 1: .*damaged`,
	"x,y\nfoo,bar\n3,0\n":                  `^line 2: .*damaged`,
	"x,y\nfoo,bar\n":                       `^line 2: .*damaged`,
	"1,2\nthree,0\n":                       `^line 2: "three"`,
	"1,2\n3\n":                             `^line 2: .*1 cell`,
	"1,2\n\n3,0,4\n":                       `^line 3: .*3 cells`,
	"x,y\n1,2,3\n":                         `^line 2: .*header on line 1`,
	"x,y,note\n1,2\n":                      `^line 2: .*header on line 1`,
	"x y\n0 1 2\n":                         `^line 2: .*header on line 1`,
	"1,2\n2.5,0\n":                         `^line 2: "2.5" is not a whole`,
	"x,y\n1,2\n,2\n":                       `^line 3: .*empty cell for x`,
	"x\ty\tn\n1\t\t2\n":                    `^line 2: .*empty cell for y`,
	"1,,2\n":                               `^line 1: .*3 cells`,
	"#N/A,2\n3,0\n":                        `^line 1: .*spreadsheet`,
	"x,y\n1,2\n#REF!,1\n":                  `^line 3: "#REF!" is a spreadsheet's error`,
	"x;y\n#ARG!;1\n":                       `^line 2: "#ARG!" is a spreadsheet's error`,
	"n,x,y\n####,1,2\n":                    `^line 2: "####" is a spreadsheet's error`,
	"id,n,x,y\n,Sum:,1,2\n":                `^line 2: .*Sum:.*totals`,
	"n,x,y\na,1,2\nTotal,1,2\n":            `^line 3: .*totals`,
	"a,b\n1,2\n":                           `^line 1: .*names no axis.*ReadColumns y,x`,
	"Felsen\nZeile Spalte\n1 2\n":          `^line 2: .*names no axis`,
	"V2,V1\n1,2\n":                         `^line 1: .*names no axis`,
	",a,b\n0,1,2\n":                        `^line 1: .*names no axis`,
	"x1,y1,x2,y2\n2,2,4,3\n":               `^line 1: .*2\.\.4,2\.\.3.*ReadColumns`,
	"x0;y0;x1;y1\n2;2;4;3\n":               `^line 1: .*box`,
	"xmin ymin xmax ymax\n2 2 4 3\n":       `^line 1: .*box`,
	"x,y,x_end,y_end\n2,2,4,3\n":           `^line 1: .*box`,
	"id,x,y,w,h\n1,2,2,4,3\n":              `^line 1: .*box`,
	`[{"x":2,"y":2,"width":3,"height":2}]`: `^line 1: .*box`,
	`[{"left":2,"top":2,"right":3,"bottom":2}]`:          `^line 1: .*box`,
	"x,y,type\n1,0,Wall\n1,1,open\n":                     `^line 3: .*"type"`,
	"x,y,blocked\n1,0,x\n1,1,\n":                         `^line 3: .*"blocked"`,
	"x,y,seen\n1,0,False\n1,1,True\n":                    `^line 3: .*"seen".*ReadColumns x,y,-`,
	"is_wall,y,x\n1,0,0\n1,1,1\n0,2,2\n":                 `^line 4: .*"is_wall".*ReadColumns -,y,x`,
	`[{"x":1,"y":0,"on":true},{"on":false,"x":1,"y":1}]`: `^line 1: .*"on"`,
	"# cells as (row, col)\n0,3\n":                       `^line 1: .*ReadColumns y,x`,
	"# the row comes first, then the column\n0,3\n":      `^line 1: .*another order`,
	"Points (y, x), by hand\nsurveyed today\n0 3\n":      `^line 1: .*another order`,
	"id,x,y\n1,0,0\n#2,4,5\n":                            `^line 3: .*in quotes`,
	"id;x;y\n#1;4..5;5\n":                                `^line 2: .*in quotes`,
	"i,j\n1,2\n":                                         `^line 1: .*row,column`,
	"i j\n1,2\n":                                         `^line 1: .*row,column`,
	",i,j\n0,1,2\n":                                      `^line 1: .*row,column`,
	"y,height\n1,2\n":                                    `^line 1: .*only some`,
	"x,y,z\n1,2,3\n":                                     `^line 1: .*"z"`,
	"x,y,row,col\n1,2,3,4\n":                             `^line 1: .*two columns`,
	"# y_pos x_pos\n2 1\n":                               `^line 1: .*another order`,
	"y_pos,x_pos\nm,m\n2,1\n":                            `^line 1: .*another order`,
	"# y x\n2 1\n":                                       `^line 1: .*another order`,
	"Rocks by row and column\n2,1\n":                     `^line 1: .*another order`,
	"\xd0\xd0,\xc1\xd0\n2,1\n":                           `^line 1: .*UTF-8`,
	"1,0;2,0\n":                                          `^line 1: .*comma in "1,0"`,
	"x;y\n1,5;2\n":                                       `^line 2: .*comma in "1,5"`,
	"x,y\n\"1,000\",2\n":                                 `^line 2: .*thousands`,
	"1.000;2\n":                                          `^line 1: .*1 or 1000`,
	"1 000;2\n":                                          `^line 1: `,
	"x,y,n\n1,2,\"big\n3,0,\"small\n":                    `^line 2: .*quote`,
	"x,y,n\n1,2,\"big\n3,0,small\n":                      `^line 2: .*quote`,
	"[[1,2],\n[3,0]":                                     `^line 1: .*never closes`,
	"[[1,2],\n[3]]":                                      `^line 2: .*1 cell`,
	"[[1,2],3]":                                          `^line 1: .*out of place`,
	"[[1,,2]]":                                           `^line 1: .*empty cell`,
	"[[null,null],[1,2]]":                                `^line 1: "null"`,
	"[[1 2]\n ...\n [3 0]]":                              `^line 2: .*left out`,
	"[1 2; 3 0]":                                         `^line 1: .*separator`,
	"(array([1, 3]), array([2, 0]))":                     `^line 1: `,
	`[{"a":1,"b":2}]`:                                    `^line 1: .*keys`,
	`{"x":[1,3],"y":[2,0]}`:                              `^line 1: .*out of place`,
	"hello\nworld\n":                                     `^line 1: .*no point follows`,
	"PK\x03\x04\x14\x00":                                 `^line 1: .*binary`,
	"1\x00,\x002\x00\n\x00":                              `^line 1: .*UTF-16`,
}

func TestBadPoints(t *testing.T) {
	for text, want := range badPoints {
		points, err := ReadPoints(strings.NewReader(text), 2)
		if !errors.Is(err, fault.ErrInvalid) || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("%q: got %v, %v; want %s", text, points, err, want)
		}
	}
}

func TestPointLimits(t *testing.T) {
	for text, axes := range map[string]int{"1,1000000000000000001": 2, "[[1e19]]": 1, "1": fault.MaxAxes + 1} {
		if _, err := ReadPoints(strings.NewReader(text), axes); !errors.Is(err, fault.ErrLimit) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func randomPoints(count, axes, side int) (text string, coords []int) {
	random := rand.New(rand.NewPCG(1, 2))
	var out []byte
	for i := range count * axes {
		coords = append(coords, random.IntN(side))
		out = fmt.Append(out, coords[i])
		if out = append(out, ','); i%axes == axes-1 {
			out[len(out)-1] = '\n'
		}
	}
	return string(out), coords
}

func fileOf(t testing.TB, text string) *os.File {
	name := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}

func TestManyPointsFromAFile(t *testing.T) {
	text, want := randomPoints(30_000, 3, 1000)
	points, err := ReadPoints(fileOf(t, text), 3)
	if err != nil || !slices.Equal(points.Listed.Coords, want) {
		t.Fatalf("the points differ; error %v", err)
	}
}

func checkError(t *testing.T, err error) {
	if (!errors.Is(err, fault.ErrInvalid) && !errors.Is(err, fault.ErrLimit)) || strings.ContainsFunc(err.Error(), isControl) {
		t.Fatalf("malformed error %q", err)
	}
}

func FuzzReadPoints(f *testing.F) {
	for _, text := range pointForms {
		f.Add(text, uint8(1))
	}
	for text := range badPoints {
		f.Add(text, uint8(1))
	}
	f.Fuzz(func(t *testing.T, text string, extraAxes uint8) {
		axes := 1 + int(extraAxes%6)
		points, err := ReadPoints(strings.NewReader(text), axes)
		if err != nil {
			checkError(t, err)
			return
		}
		if len(points.Listed.Coords)%axes != 0 {
			t.Fatalf("%d coordinates for %d axes", len(points.Listed.Coords), axes)
		}
		// A space after each line keeps it from the fast path, and changes nothing.
		if utf8.ValidString(text) {
			padded, err := ReadPoints(strings.NewReader(strings.ReplaceAll(text, "\n", "\u00a0\n")), axes)
			if err != nil || !slices.Equal(padded.Listed.Coords, points.Listed.Coords) {
				t.Fatalf("got %v, but with padding %v, %v", points.Listed.Coords, padded, err)
			}
		}
	})
}

func BenchmarkReadPoints(b *testing.B) {
	text, _ := randomPoints(100_000, 6, 16)
	file := fileOf(b, text)
	for b.Loop() {
		if _, err := file.Seek(0, 0); err != nil {
			b.Fatal(err)
		}
		if _, err := ReadPoints(file, 6); err != nil {
			b.Fatal(err)
		}
	}
}

func TestBoxForms(t *testing.T) {
	for _, text := range []string{
		"3..4,0..1\n1,2\n",
		"1 2\n3..4 0..1\n",
		"1,2\r\n3 .. 4, 0 .. 1 # a pond\r\n",
		"Rocks\ny;x;note\n0..1;3..4;a..b\n2..2;1;\n",
		"\"3..4\",\"0\"\n\"3..4\",\"1\"\n\"1\",\"2\"\n",
		"(1, 2)\n(3..4, 0..1)\n",
		"３．．４，−0..1.0\n1,2\n",
		`[["3..4","0..1"],[1,2]]`,
		`[{"y":"0..1","x":"3..4"},{"x":1,"y":2}]`,
	} {
		points, err := ReadPoints(strings.NewReader(text), 2)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := draw(Board{Width: 6, Height: 4, Blocked: points.Set()}); got != "...##./...##./.#..../....../" {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestColumnsOverrideAnyHeader(t *testing.T) {
	for _, test := range []struct{ columns, text, want string }{
		{"y,x", "2,1\n0,3\n", ""},
		{"row,col", "Zeile;Spalte\n2;1\n0;3\nZeile;Spalte\n", ""},
		{"y,x", "# y x\nx,y\n2 1\n(0, 3)\n", ""},
		{"y,x", `[["a","b"],[2,1],[0,3]]`, ""},
		{"y,x", `[{"x":2,"y":1},{"y":3,"x":0}]`, ""},
		{"-,y,x", "Rocks\nbig rock,2,1\n\"#2\",0,3\n", ""},
		{"-,y,x", ",0,1\n0,2,1\n1,0,3\n", ""},
		{"-,Y,X", "\t0\t1\n0\t2\t1\n1\t0\t3\n", ""},
		{"x,y,-", "x,y,blocked\n1,2,true\n3,0,false\n", ""},
		{"x1,x2,-,-", "x1,y1,x2,y2\n1,2,4,4\n3,0,5,5\n", ""},
		{"y,x", "7,2,1\n", `^line 1: .*3 cells, but ReadColumns names 2`},
		{"y,x", "2,1,rock\n", `^line 1: .*3 cells, but ReadColumns names 2`},
		{"y,x,-", ",0,1\n2,1,7\n", `^line 1: .*empty cell for y`},
		{"y,x", "l,O\n0,3\n", `^line 1: .*damaged`},
		{"y,x", "hello\nworld\n", `^line 1: .*no point follows`},
		{"-,y,x", "#1,2,1\n", `^line 1: .*in quotes`},
		{"y,x", `[{"a":2,"b":1},{"a":0,"c":3}]`, `keys without "b"`},
		{"y,x", `[{"a":2,"b":1,"c":0}]`, `3 keys`},
		{"id,x,y", "", `"id" is none of the axes.*write -`},
		{"x,col", "", `two columns are x`},
		{"-", "", `no column is an axis`},
	} {
		var points *Points
		columns, err := ParseColumns(strings.Split(test.columns, ","))
		if err == nil {
			points, err = columns.Read(strings.NewReader(test.text))
		}
		if test.want == "" && (err != nil || !slices.Equal(points.Listed.Coords, []int{1, 2, 3, 0})) ||
			test.want != "" && (!errors.Is(err, fault.ErrInvalid) || !regexp.MustCompile(test.want).MatchString(err.Error())) {
			t.Errorf("%s of %q: got %v, %v; want %s", test.columns, test.text, points, err, test.want)
		}
	}
}
