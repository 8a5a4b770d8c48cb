package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// command is a program in the bench's folder and its arguments, split at spaces.
// A ~ is a space within one. "<FILE" gives its input, and ">-" discards the output of its timed runs.
type command string

// quoted returns the command with its arguments as a shell needs them.
func (c command) quoted() string {
	words := strings.Fields(string(c))
	for i, word := range words {
		if strings.ContainsAny(word, "<>*(){}[];&|!^$~") {
			words[i] = "'" + strings.ReplaceAll(word, "~", " ") + "'"
		}
	}
	return strings.Join(words, " ")
}

// A sample is what was measured of one run.
type sample struct {
	wall, cpu float64           // seconds on the clock, and on all the cores together
	mib       float64           // peak memory
	digest    [sha256.Size]byte // of the output
}

// once runs a command. Its output stays in the file "output", unless it is discarded.
// A command that fails is still measured.
func (b *bench) once(ctx context.Context, c command, timed bool) (s sample, err error) {
	words := strings.Fields(string(c))
	cmd, outputName := exec.CommandContext(ctx, b.path(words[0])), b.path("output")
	for _, word := range words[1:] {
		switch {
		case word == ">-" && timed:
			outputName = os.DevNull
		case word == ">-":
		case word[0] == '<':
			input, err := os.Open(b.path(word[1:]))
			if err != nil {
				return s, err
			}
			defer input.Close()
			cmd.Stdin = input
		default:
			cmd.Args = append(cmd.Args, strings.ReplaceAll(word, "~", " "))
		}
	}
	output, err := os.Create(outputName)
	if err != nil {
		return s, err
	}
	defer output.Close()
	var messages bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = b.folder, output, &messages
	start := time.Now()
	err = cmd.Run()
	s.wall = time.Since(start).Seconds()
	if state := cmd.ProcessState; state != nil {
		s.cpu, s.mib = (state.UserTime() + state.SystemTime()).Seconds(), peakMiB(state)
	}
	if err != nil {
		return s, fmt.Errorf("%s: %w: %s", c.quoted(), err, bytes.TrimSpace(messages.Bytes()))
	}
	hash := sha256.New()
	// This reads the file from its start, wherever the command left the offset. The length
	// is just more than any file has.
	_, err = io.Copy(hash, io.NewSectionReader(output, 0, 1<<62))
	hash.Sum(s.digest[:0])
	return s, err
}

// A series is the runs of a command. The first only warms up, and gives the digest that is
// compared. The rest are timed.
type series []sample

// inTurn runs the commands one after another, again and again, so that the
// machine's drift falls on all alike.
func (b *bench) inTurn(commands ...command) ([]series, error) {
	all := make([]series, len(commands))
	for round := range b.runs + 1 {
		for i, c := range commands {
			s, err := b.once(context.Background(), c, round > 0)
			if err != nil {
				return nil, err
			}
			all[i] = append(all[i], s)
		}
	}
	return all, nil
}

// median returns the median of value(i) over the indices of the timed runs.
func (s series) median(value func(i int) float64) float64 {
	n := len(s) - 1
	values := make([]float64, n)
	for i := range values {
		values[i] = value(i + 1)
	}
	slices.Sort(values)
	return (values[n/2] + values[(n-1)/2]) / 2
}

func (s series) seconds() float64 { return s.median(func(i int) float64 { return s[i].wall }) }

// over returns the median ratios of s's wall and CPU times to another's.
func (s series) over(other series) (wall, cpu float64) {
	return s.median(func(i int) float64 { return s[i].wall / other[i].wall }),
		s.median(func(i int) float64 { return s[i].cpu / other[i].cpu })
}

func (s series) mib() (peak float64) {
	for _, one := range s[1:] {
		peak = max(peak, one.mib)
	}
	return peak
}
