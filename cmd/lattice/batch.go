package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/pipeline"
	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/lattice"
)

func newBatch(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "batch [FILE]",
		Short: "Count many problems, as JSON Lines in and out",
		Long: `Read one problem a line, as JSON, from FILE or standard input, and write a JSON line for each,
in order. The keys are the names of count's flags for a problem, and mod, method, measure and
among. An id is echoed. A bad line gets {"line":N,"error":"…"}, and the other lines go on.`,
		Example: `  # The horse puzzle
  echo '{"id":"a","dims":[6,6],"horse":[[3,3]]}' | lattice batch
  # Only the counts
  lattice batch problems.jsonl | jq -r .count`,
		Args: atMostArguments(1),
	}
	var verify flag
	verify.addSwitch(cmd, "verify", "count each line again by an independent method")
	return p.command(cmd, func(cmd *cobra.Command, args []string) error {
		if verify.on() {
			p.options = append(p.options, lattice.WithVerify())
		}
		p.options = slices.Clip(append(p.options, lattice.WithDecimal()))
		b := &batch{program: p, shared: slices.Clip(p.sharedOptions())}
		var runErr error
		err := request.Read(append(args, "-")[0], os.Stdin, func(input io.Reader) error {
			b.lines = textio.NewLines(input)
			stream := pipeline.Stream[batchLine]{Threads: p.threads, ChunkSize: 512, Read: b.read, Answer: b.answer}
			runErr = stream.Run(cmd.Context(), p.unbuffered())
			if exitCode(runErr) != exitFailed {
				return runErr // the input caused it, so Read puts the file's name in front
			}
			return nil
		})
		b.verifiers.say(p.console, "answer")
		switch {
		case err != nil:
			return err
		case runErr != nil:
			return runErr
		case b.failed.Load() > 0:
			return fmt.Errorf(`%d of the lines failed; their answers have an "error"`, b.failed.Load())
		}
		return nil
	})
}

// A batch is one run of the command.
type batch struct {
	*program
	shared    []lattice.Option // the options of a line that shares the machine with others
	lines     *textio.Lines
	begun     bool // a line that isn't blank has been read
	failed    atomic.Int64
	verifiers verifiers
}

type batchLine struct {
	text   []byte
	number int
}

// read fills lines with the non-blank lines that have arrived. It waits for input
// only while it has none to return.
func (b *batch) read(lines []batchLine) ([]batchLine, error) {
	for len(lines) < cap(lines) && (len(lines) == 0 || b.lines.Ready()) {
		text, err := b.lines.Next()
		if err != nil {
			return lines, err
		}
		trimmed := bytes.TrimSpace(text)
		if len(trimmed) == 0 {
			continue
		}
		if !b.begun && trimmed[0] == '[' {
			return lines, fault.Invalidf("line %d: this is a JSON array, but batch reads JSON Lines, one object a line; "+
				"convert it with jq -c '.[]'", b.lines.Number)
		}
		lines, b.begun = append(lines, batchLine{bytes.Clone(text), b.lines.Number}), true
	}
	return lines, nil
}

// answer appends the JSON line for a question: its count, or its error. A question
// that needs more than its share of the memory runs again, alone.
func (b *batch) answer(ctx context.Context, dst []byte, question *batchLine, alone func(func())) ([]byte, error) {
	var line request.Line
	var result lattice.Result
	var modulus uint64
	err := line.ParseLine(question.text)
	if err == nil && line.Mod != nil {
		modulus, err = request.Modulus(line.Mod[0])
	}
	if err == nil {
		result, err = b.solve(ctx, &line, modulus, b.bytesPerThread(), b.shared)
	}
	if needsAllMemory(err) {
		alone(func() { result, err = b.solve(ctx, &line, modulus, b.bytes, b.options) })
	}
	if ctx.Err() != nil {
		return dst, ctx.Err()
	}
	dst = append(dst, '{')
	if line.ID != nil {
		dst = append(append(append(dst, `"id":`...), line.ID...), ',')
	}
	question.text = nil // a long line need not wait for the rest of its chunk to be freed
	if err == nil {
		b.verifiers.add(&result)
		return appendMembers(dst, &result, modulus), nil
	}
	b.failed.Add(1)
	out := bytes.NewBuffer(fmt.Appendf(dst, `"line":%d,"error":`, question.number))
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(describe(err))
	return append(bytes.TrimSuffix(out.Bytes(), []byte("\n")), "}\n"...), err
}

func (b *batch) solve(
	ctx context.Context, line *request.Line, modulus uint64, maxBytes int64, options []lattice.Option,
) (lattice.Result, error) {
	template, err := request.Parse(&line.Request, nil, maxBytes)
	if err != nil {
		return lattice.Result{}, err
	}
	problem, err := template.Problem(expr.Vars{})
	if err != nil {
		return lattice.Result{}, err
	}
	if modulus != 0 {
		options = append(options, lattice.WithModulus(modulus))
	}
	if line.Method != nil {
		options = append(options, lattice.WithMethod(lattice.Method(line.Method[0])))
	}
	if line.Measure != nil {
		options = append(options, lattice.WithMeasure(lattice.Measure(line.Measure[0])))
	}
	if line.Among != nil {
		options = append(options, lattice.WithAmong(lattice.Among(line.Among[0])))
	}
	return lattice.Solve(ctx, problem, options...)
}
