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
	"github.com/latticepath/latticepath/internal/format/boardfile"
	"github.com/latticepath/latticepath/obstacles"
)

// Read calls read with a file, or with stdin for "-", and names the file in any error.
func Read(name string, stdin io.Reader, read func(io.Reader) error) error {
	if name == "-" {
		if stdin == nil {
			return fault.Invalidf("standard input (-) is already in use; name a file")
		}
		return fault.Within("standard input", read(stdin))
	}
	shown := name
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }) {
		shown = strconv.Quote(name)
	}
	file, err := os.Open(name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fault.Invalidf("%s: %w", shown, pathErr.Err)
	}
	defer file.Close()
	return fault.Within(shown, read(file))
}

// files reads a template's files. It remembers their points, since seq makes many
// problems from one template and standard input can be read only once.
type files struct {
	stdin    io.Reader // nil once it is read
	maxBytes float64   // the memory that one file's points or cells may take
	points   map[pointFile]obstacles.Set
}

type pointFile struct {
	name string
	axes int
}

func (f *files) read(name string, read func(io.Reader) error) error {
	stdin := f.stdin
	if name == "-" {
		f.stdin = nil
	}
	return Read(name, stdin, func(r io.Reader) error { return read(boardfile.Limited{Reader: r, MaxBytes: f.maxBytes}) })
}

func (f *files) readPoints(name string, axes int) (set obstacles.Set, err error) {
	if set, known := f.points[pointFile{name, axes}]; known {
		return set, nil
	}
	err = f.read(name, func(r io.Reader) error {
		set, err = obstacles.ReadPoints(r, axes)
		return err
	})
	if f.points == nil {
		f.points = map[pointFile]obstacles.Set{}
	}
	if err == nil {
		f.points[pointFile{name, axes}] = set
	}
	return set, err
}

func (t *Template) readMap() error {
	r := t.request
	if !r.has(Map) {
		return nil
	}
	options := obstacles.MapOptions{Format: strings.Join(r[MapFormat], ""), Walls: strings.Join(r[Walls], "")}
	return t.files.read(r[Map][0], func(file io.Reader) error {
		board, err := obstacles.ReadMap(file, options)
		t.Board = &board
		return err
	})
}
