package request

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/format/boardfile"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/obstacles"
)

// This file reads the files that flags name.

// Read calls read with a file, or with stdin for "-", and names the file in any error.
func Read(name string, stdin io.Reader, read func(io.Reader) error) error {
	shown := FileName(name)
	if name == "-" {
		if stdin == nil {
			return fault.Invalidf("standard input (-) is already in use; name a file")
		}
		return fault.Within(shown, read(stdin))
	}
	file, err := os.Open(name)
	if err != nil && (strings.HasPrefix(name, "[") || strings.Contains(name, "\n")) {
		return fault.Invalidf("%s is no file's name; to give the text itself, write - and pipe the text in",
			fault.Quote(name))
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fault.Invalidf("%s: %w", shown, pathErr.Err)
	}
	defer file.Close()
	return fault.Within(shown, read(file))
}

// FileName returns a file's name as messages show it.
func FileName(name string) string {
	switch {
	case name == "-":
		return "standard input"
	case name == "" || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }):
		return strconv.Quote(name)
	}
	return name
}

// files reads a template's files. It remembers their points, since seq makes many
// problems from one template and standard input can be read only once.
type files struct {
	stdin    io.Reader          // nil once it is read
	maxBytes float64            // the memory that one file's points or cells may take
	columns  *boardfile.Columns // of every file of points; nil without --columns
	points   map[pointFile]obstacles.Set
	bare     []int // the coordinates of the last file of points, if it has no header and no boxes
}

type pointFile struct {
	name string
	axes int
}

// read is Read for a reader of package boardfile, whose errors it rewords for the command.
func (f *files) read(name string, read func(io.Reader) error) error {
	stdin := f.stdin
	if name == "-" {
		f.stdin = nil
	}
	return Read(name, stdin, func(r io.Reader) error {
		if err := read(boardfile.Limited{Reader: r, MaxBytes: f.maxBytes}); err != nil {
			return inFlags{err}
		}
		return nil
	})
}

func (f *files) readPoints(name string, axes int) (obstacles.Set, error) {
	if set, known := f.points[pointFile{name, axes}]; known {
		return set, nil
	}
	var points *boardfile.Points
	err := f.read(name, func(r io.Reader) (err error) {
		if f.columns != nil {
			points, err = f.columns.Read(r)
		} else {
			points, err = boardfile.ReadPoints(r, axes)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if f.bare = nil; !points.HasHeader && len(points.Boxes.Corners) == 0 {
		f.bare = points.Listed.Coords
	}
	if f.points == nil {
		f.points = map[pointFile]obstacles.Set{}
	}
	f.points[pointFile{name, axes}] = points.Set()
	return f.points[pointFile{name, axes}], nil
}

func (t *Template) parseColumns() error {
	if !t.request.has(Columns) {
		return nil
	}
	names := strings.FieldsFunc(textio.Fold(t.request[Columns][0]), func(r rune) bool {
		return strings.ContainsRune(",; ", r)
	})
	columns, err := boardfile.ParseColumns(names)
	t.files.columns = &columns
	return t.request.blame(Columns, 0, err)
}

func (t *Template) readMap() error {
	r := t.request
	if !r.has(Map) {
		return nil
	}
	text := func(f Field) string { return strings.Join(r[f], "") }
	options := boardfile.MapOptions{Format: text(MapFormat), Walls: text(Walls), Open: text(Open), Markers: text(Markers)}
	options.Values = (t.blockedUses|t.rulesUse)&expr.UsesCell != 0
	return t.files.read(r[Map][0], func(file io.Reader) error {
		board, err := boardfile.ReadMap(file, options)
		t.Board = &obstacles.Map{
			Width: board.Width, Height: board.Height, Start: board.Start, Target: board.Target,
			Blocked: board.Blocked, Cells: (*obstacles.Cells)(board.Cells),
		}
		return err
	})
}

// inFlags is an error of package boardfile, with the options spelled as flags.
type inFlags struct{ error }

func (e inFlags) Unwrap() error { return e.error }

func (e inFlags) Error() string {
	return strings.NewReplacer(
		"MapOptions.Walls", "--walls", "MapOptions.Open", "--open", "MapOptions.Markers", "--markers",
		"MapOptions.Format", "--map-format", "ReadColumns", "--columns", "Problem.From", "--from", "Problem.To", "--to",
	).Replace(e.error.Error())
}
