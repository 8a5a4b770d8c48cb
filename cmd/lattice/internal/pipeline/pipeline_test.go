package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"testing"
)

func TestAnswersKeepTheirOrderAndStopAtAnError(t *testing.T) {
	const total = 5000
	errBad := errors.New("bad")
	for _, bad := range []int{0, 1234, total} {
		var got, want bytes.Buffer
		var running atomic.Int64
		next := 0
		stream := Stream[int]{Threads: 5, ChunkSize: 100}
		stream.Read = func(questions []int) ([]int, error) {
			for size := 1 + next%100; len(questions) < size; next++ {
				if next == total {
					return questions, io.EOF
				}
				questions = append(questions, next)
			}
			return questions, nil
		}
		stream.Answer = func(_ context.Context, dst []byte, question *int, alone func(func())) ([]byte, error) {
			if *question%97 == 0 {
				alone(func() { dst = fmt.Append(dst, "beside ", running.Load(), ": ") })
			}
			running.Add(1)
			defer running.Add(-1)
			if *question == bad {
				return dst, errBad
			}
			return fmt.Appendf(dst, "%0*d\n", *question%7*100, *question), nil
		}
		shortcut := func(_ context.Context, dst []byte, questions []int) ([]byte, int) {
			for i, question := range questions {
				if question%97 == 0 || question%50 > 40 || question == bad {
					return dst, i
				}
				dst = fmt.Appendf(dst, "%0*d\n", question%7*100, question)
			}
			return dst, len(questions)
		}
		if bad > 0 {
			stream.NewShortcut = func() Shortcut[int] { return shortcut }
		}
		for i := range bad {
			if i%97 == 0 {
				want.WriteString("beside 0: ")
			}
			fmt.Fprintf(&want, "%0*d\n", i%7*100, i)
		}
		if err := stream.Run(t.Context(), &got); errors.Is(err, errBad) != (bad < total) || !bytes.Equal(got.Bytes(), want.Bytes()) {
			t.Errorf("with question %d bad: %v, and %d bytes, want %d", bad, err, got.Len(), want.Len())
		}
	}
}
