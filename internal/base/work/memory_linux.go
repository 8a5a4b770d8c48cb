package work

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// fromResourceLimit reads `ulimit -d` and `ulimit -v`, which job schedulers set.
func fromResourceLimit() (uint64, error) {
	var data, space unix.Rlimit
	if err := errors.Join(unix.Getrlimit(unix.RLIMIT_DATA, &data), unix.Getrlimit(unix.RLIMIT_AS, &space)); err != nil {
		return 0, err
	}
	if space.Cur == unix.RLIM_INFINITY {
		return data.Cur, nil
	}
	// Go reserves over 1 GiB of addresses as it starts. With cgo, each later thread
	// reserves a stack, and an arena for the C library if there is room for one.
	const threadBytes, leastBytes = 72 << 20, 16 << 20
	var pages uint64
	sizes, err := os.ReadFile("/proc/self/statm")
	if err == nil {
		_, err = fmt.Sscan(string(sizes), &pages)
	}
	used := pages * uint64(os.Getpagesize())
	room := max(space.Cur, used+leastBytes) - used
	return min(data.Cur, room-min(threadBytes*uint64(runtime.GOMAXPROCS(0)), room/2)), err
}

// adviseHugePages is only a hint, so a refusal changes nothing.
func adviseHugePages(start unsafe.Pointer, bytes int) {
	_ = unix.Madvise(unsafe.Slice((*byte)(start), bytes), unix.MADV_HUGEPAGE)
}
