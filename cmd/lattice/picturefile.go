package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/draw"
	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
)

// pictureFile is the --out of show.
type pictureFile struct{ flag }

func (f *pictureFile) addTo(cmd *cobra.Command) {
	f.add(cmd, "out", "write a picture to this `file`, whose name ends in .svg or .png")
	_ = cmd.MarkFlagFilename(f.name, "svg", "png") // the flag exists
}

func (f *pictureFile) extension() string { return strings.ToLower(filepath.Ext(f.String())) }

// destination returns the file to replace. If the name is a symbolic link, that is the
// link's target, which need not exist yet, so that the link survives.
func (f *pictureFile) destination() string {
	const mostLinks = 255 // a longer chain is a loop, which check reports
	path := f.String()
	for range mostLinks {
		folder, name := filepath.Split(path)
		if actual, err := filepath.EvalSymlinks(folder); err == nil {
			folder, path = actual+string(filepath.Separator), filepath.Join(actual, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = folder + target // filepath.Join would cancel "link/.." without following the link
		}
	}
	return path
}

// check finds what would stop the file from being written, before the work of drawing it.
func (f *pictureFile) check() error {
	if f.extension() != ".svg" && f.extension() != ".png" {
		return f.invalid("the name must end in .svg or .png, which picks the format")
	}
	path := f.destination()
	switch info, err := os.Stat(path); {
	case err == nil && !info.Mode().IsRegular():
		return f.invalid("that is a folder or a device; name a file")
	case err == nil && info.Mode().Perm()&0o222 == 0:
		return f.invalid("the file is read-only; name another")
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return f.invalid("%v", withoutPath(err))
	}
	if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
		return f.invalid("there is no folder %s; create it first", fault.Quote(filepath.Dir(path)))
	}
	probe, err := createBeside(path)
	if err != nil {
		return f.invalid("can't write in its folder: %v", withoutPath(err))
	}
	return cmp.Or(probe.Close(), os.Remove(probe.Name()))
}

func (f *pictureFile) save(ctx context.Context, board *draw.Board) (err error) {
	var content []byte
	if f.extension() == ".svg" {
		content = draw.SVG(board)
	} else if content, err = draw.PNG(board); err != nil {
		return err
	}
	return request.Blame(f.name, f.String(), withoutPath(replaceFile(ctx, f.destination(), content)))
}

// replaceFile writes a file whole or not at all: it writes a draft in the same folder, and
// renames that over the file. It removes the draft if it fails.
func replaceFile(ctx context.Context, path string, content []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	draft, err := createBeside(path)
	if err != nil {
		return err
	}
	discard := func() { _ = os.Remove(draft.Name()) } // it is gone already if all went well
	defer discard()
	defer context.AfterFunc(ctx, discard)() // an interrupt doesn't wait for a slow disk
	if old, err := os.Stat(path); err == nil {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	_, err = draft.Write(content)
	if err := cmp.Or(err, draft.Sync(), draft.Close(), ctx.Err()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// createBeside creates a file with a random name in path's folder. os.CreateTemp would make
// it private, whereas here the umask decides who may read it.
func createBeside(path string) (*os.File, error) {
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".lattice-%016x", rand.Uint64()))
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// withoutPath drops a draft's name, which means nothing to the user, from an error.
func withoutPath(err error) error {
	return cmp.Or(errors.Unwrap(err), err)
}
