//go:build !linux

package machine

func fromResourceLimit() (uint64, error) { return 0, nil }
