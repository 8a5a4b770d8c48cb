// Package internal holds only the test of how the module's packages may import one another.
package internal

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/latticepath/latticepath/"

// floors lists the module's folders from the top down. A package may import from
// its own floor and from those below.
var floors = [][]string{
	{"internal/oracle"}, // so only tests import it
	{"cmd", "bench"},
	{"lattice", "obstacles", "bigcount", "guess"},
	{"internal/paths"},
	{"internal/count"},
	{"internal/guess"},
	{"internal/format"},
	{"internal/dp"},
	{"internal/model"},
	{"internal/num"},
	{"internal/base"},
}

// mustNotReach keeps the checks apart from what they check, and the methods apart from the problem.
var mustNotReach = map[string][]string{
	"internal/count/plain":   {"internal/model/graph", "internal/model/region", "internal/dp/cells", "internal/num/bignum", "internal/num/modular"},
	"internal/model/graph":   {"internal/model/problem"},
	"internal/count/formula": {"internal/dp/cells"},
	"internal/count/sparse":  {"internal/dp/cells"},
	// No count rests on a guess, and a guess sees nothing but the terms.
	"lattice": {"guess", "internal/guess/relation"},
	"guess":   {"internal/model/problem", "internal/model/graph"},
}

func floorOf(path string) int {
	return slices.IndexFunc(floors, func(folders []string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") })
	})
}

// imports returns what each package of the module imports from it, on any platform and outside tests.
func imports(t *testing.T) map[string][]string {
	all := map[string][]string{}
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join("..", name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		own := all[path.Dir(name)]
		for _, spec := range file.Imports {
			if imported, found := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); found {
				own = append(own, imported)
			}
		}
		all[path.Dir(name)] = own
		return nil
	})
	if err != nil || len(all["lattice"]) == 0 {
		t.Fatalf("the sources can't be read: %v", err)
	}
	return all
}

func TestImportsGoDownTheFloors(t *testing.T) {
	for importer, list := range imports(t) {
		if floorOf(importer) < 0 {
			t.Errorf("%s is on no floor", importer)
		}
		for _, imported := range list {
			if floorOf(imported) < floorOf(importer) {
				t.Errorf("%s imports %s, which is above it", importer, imported)
			}
		}
	}
}

func TestChecksShareNoKernel(t *testing.T) {
	all := imports(t)
	all["internal/count/method"] = nil // it names the types of every method, and does no arithmetic of theirs
	for start, barred := range mustNotReach {
		reached := []string{start}
		for i := 0; i < len(reached); i++ {
			if slices.Contains(barred, reached[i]) {
				t.Errorf("%s depends on %s", start, reached[i])
			}
			for _, next := range all[reached[i]] {
				if !slices.Contains(reached, next) {
					reached = append(reached, next)
				}
			}
		}
	}
}

// Only the planner and the plain DP may read a problem: no method can, nor what lists or ranks paths.
func TestMethodsSeeOnlyTheGraph(t *testing.T) {
	for importer, list := range imports(t) {
		isBelow := func(folder string) bool { return strings.HasPrefix(importer, folder+"/") }
		if !isBelow("internal/count") && !isBelow("internal/paths") && !isBelow("internal/dp") || importer == "internal/count/plain" {
			continue
		}
		for _, barred := range []string{"internal/model/problem", "internal/model/compile"} {
			if slices.Contains(list, barred) {
				t.Errorf("%s imports %s", importer, barred)
			}
		}
	}
}
