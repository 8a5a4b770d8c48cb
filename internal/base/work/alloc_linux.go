package work

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// adviseHugePages is only a hint, so a refusal changes nothing.
func adviseHugePages(start unsafe.Pointer, bytes int) {
	_ = unix.Madvise(unsafe.Slice((*byte)(start), bytes), unix.MADV_HUGEPAGE)
}
