package ntt

import (
	"math/big"
	"math/bits"
	"unsafe"

	"github.com/latticepath/latticepath/internal/base/work"
)

// taskGroups is the number of groups in a full task.
const taskGroups = taskLength / group

// load sets dst to the coefficients of x, followed by zeros.
func (p Plan) load(job work.Job, dst []residues, x []big.Word) error {
	if len(x) > p.Words() {
		panic("ntt: a factor is longer than its plan")
	}
	width := p.width
	if len(dst) <= taskLength {
		loadPart(dst, x, width)
		return nil
	}
	return job.Each((len(dst)+taskLength-1)/taskLength, func(_, task int) error {
		part := dst[task*taskLength : min((task+1)*taskLength, len(dst))]
		loadPart(part, x[min(task*taskGroups*width, len(x)):], width)
		return nil
	})
}

// loadPart is load for one task. The last, partial group of x goes through a padded copy,
// so that spread never reads past the end of x.
func loadPart(dst []residues, x []big.Word, width int) {
	groups := min(len(x)/width, len(dst)/group)
	spread(dst[:groups*group], x, width)
	dst = dst[groups*group:]
	if len(dst) > 0 {
		var padded [wide]big.Word
		copy(padded[:], x[groups*width:])
		spread(dst[:group], padded[:], width)
		clear(dst[group:])
	}
}

// store carries the coefficients of the product src into a number, and sets z to its words
// from word from on. It destroys src.
func (p Plan) store(job work.Job, z []big.Word, from int, src []residues) error {
	// A coefficient is at most reach words long. Those that start further below z than that
	// add less than 1 to it between them, and are skipped.
	const reach = 3
	first, end := max(from-reach, 0)/p.width, (from+len(z)+p.width-1)/p.width
	src = src[first*group : end*group]
	from -= first * p.width
	if len(src) <= taskLength {
		p.storePart(z, from, src)
		return nil
	}
	// Each task starts with no carry, and the carries between tasks are added afterwards.
	taskWords := taskGroups * p.width
	carries := make([][2]uint64, (len(src)+taskLength-1)/taskLength)
	err := job.Each(len(carries), func(_, task int) error {
		part := src[task*taskLength : min((task+1)*taskLength, len(src))]
		at := task*taskWords - from
		carries[task] = p.storePart(z[max(at, 0):], max(-at, 0), part)
		return nil
	})
	if err != nil {
		return err
	}
	for task, carry := range carries[:len(carries)-1] {
		addCarry(z[(task+1)*taskWords-from:], carry)
	}
	return nil
}

// storePart turns src into words, copies all but the first skip of them to z, and returns
// the carry out of the last. The words are written over src itself, which is safe because a
// coefficient shrinks from 32 bytes to at most 11.
func (p Plan) storePart(z []big.Word, skip int, src []residues) (carry [2]uint64) {
	f := getField()
	words := unsafe.Slice((*big.Word)(unsafe.Pointer(unsafe.SliceData(src))), len(src)*len(residues{}))
	gather(words, src, p.width, &f.scales[p.depth], &f.remainderTheorem, &carry)
	copy(z, words[skip:len(src)/group*p.width])
	return carry
}

// addCarry adds carry to z, and drops what overflows z.
func addCarry(z []big.Word, carry [2]uint64) {
	for i := 0; i < len(z) && carry != [2]uint64{}; i++ {
		sum, overflow := bits.Add64(uint64(z[i]), carry[0], 0)
		z[i] = big.Word(sum)
		carry = [2]uint64{carry[1] + overflow, 0}
	}
}
