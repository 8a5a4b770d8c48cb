package expr

import "testing"

func TestSmallConstantsAreAsTheBinderFindsThem(t *testing.T) {
	for _, text := range []string{"n//k", "n%k", "n/k", "n^2", "(n-k)^k", "-n*k+3", "n*2^30%k"} {
		e, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		answered := 0
		for i := range 15 * 15 {
			vars := Vars{N: i/15 - 7, K: i%15 - 7, HasN: true, HasK: true}
			if got, ok := e.root.small(&vars); ok {
				answered++
				if want, err := (&binder{source: e.source, vars: vars}).bind(e.root); err != nil || want.value.Int64() != int64(got) {
					t.Fatalf("%s with %+v: got %d, want %v, %v", text, vars, got, want, err)
				}
			}
		}
		if (answered == 0) != (text == "n*2^30%k") {
			t.Errorf("%s was answered %d times", text, answered)
		}
	}
}
