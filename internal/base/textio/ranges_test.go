package textio

import "testing"

func TestOnlyPlainRangesTakeTheFastPath(t *testing.T) {
	var lo, hi [2]int
	if !ReadPlainRanges(lo[:], hi[:], []byte("-3..5,7")) || lo != [2]int{-3, 7} || hi != [2]int{5, 7} {
		t.Errorf("-3..5,7 was read as from %v to %v", lo, hi)
	}
	for _, line := range []string{
		"", "1", "1,", ",1", "1,2,", "1,2,3", "1..,2", "..1,2", "1...2,3", "1.2,3", "5..3,1", "1..2..3,4", "-,1",
		"1;2", "1,2x", "1,1000000000000000001",
	} {
		if ReadPlainRanges(lo[:], hi[:], []byte(line)) {
			t.Errorf("%q was accepted", line)
		}
	}
}
