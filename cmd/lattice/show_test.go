package main

import (
	"context"
	"os"
	"path/filepath"
	"testing"
)

func TestReplaceFileIsAllOrNothing(t *testing.T) {
	folder := t.TempDir()
	path, inTheWay := filepath.Join(folder, "a.svg"), filepath.Join(folder, "b.svg")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(inTheWay, 0o700); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx        context.Context
		path, want string
	}{{interrupted, path, "old"}, {t.Context(), inTheWay, "old"}, {t.Context(), path, "new"}} {
		err := replaceFile(c.ctx, c.path, []byte("new"))
		content, _ := os.ReadFile(path)
		files, _ := os.ReadDir(folder)
		if (err == nil) != (c.want == "new") || string(content) != c.want || len(files) != 2 {
			t.Errorf("writing %s: error %v, content %q, files %v", c.path, err, content, files)
		}
	}
	if after, _ := os.Stat(path); after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
}
