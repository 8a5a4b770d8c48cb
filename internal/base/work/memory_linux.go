package work

import "golang.org/x/sys/unix"

// fromResourceLimit reads `ulimit -d` and `ulimit -v`, which job schedulers set.
func fromResourceLimit() (uint64, error) {
	var data, space unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_DATA, &data); err != nil {
		return 0, err
	}
	if err := unix.Getrlimit(unix.RLIMIT_AS, &space); err != nil {
		return 0, err
	}
	const reservedByRuntime = 1 << 30
	return min(data.Cur, space.Cur-min(space.Cur/2, reservedByRuntime)), nil
}
