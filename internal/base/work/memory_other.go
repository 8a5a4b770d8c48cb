//go:build !linux

package work

func fromResourceLimit() (uint64, error) { return 0, nil }
