package batch

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"
	"github.com/nats-io/nats.go/jetstream"
)

// transfer bounds the storing or reading of a manifest. The library's default
// of five seconds is too short for a large one.
const transfer = 2 * time.Minute

// save stores a batch, compressed with zstd: its job ids, one a line, then an
// empty line, then the manifest as JSON. The ids come first so that counting
// progress need not hold a million rows in a worker's memory.
func (b *Batches) save(ctx context.Context, m *Manifest, ids []string, info *Info) error {
	var packed bytes.Buffer
	packer, err := zstd.NewWriter(&packed, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return err
	}
	_, err = io.WriteString(packer, strings.Join(append(ids, "\n"), "\n"))
	if err := errors.Join(err, json.NewEncoder(packer).Encode(m), packer.Close()); err != nil {
		return err
	}
	bucket, err := b.bucket(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, transfer)
	defer cancel()
	if _, err := bucket.Put(ctx, jetstream.ObjectMeta{Name: m.Batch, Metadata: info.metadata()}, &packed); err != nil {
		return fmt.Errorf("storing the rows of batch %s: %w", m.Batch, err)
	}
	return nil
}

// JobIDs calls each with every job of a batch, and reads no row or result.
// Results stored up to sequence stale have been ordered redone.
func (b *Batches) JobIDs(ctx context.Context, info *Info, each func(id string)) (stale uint64, err error) {
	return info.stale, b.unpack(ctx, info, each, nil)
}

func (b *Batches) load(ctx context.Context, info *Info) (*Manifest, error) {
	m := new(Manifest)
	if err := b.unpack(ctx, info, func(string) {}, m); err != nil {
		return nil, err
	}
	m.Batch = info.Name
	return m, nil
}

// unpack reads what save stored: the ids, and the manifest too unless m is nil.
func (b *Batches) unpack(ctx context.Context, info *Info, each func(id string), m *Manifest) error {
	if info.format != format {
		return fmt.Errorf("batch %s was stored by another version of reqfuse (format %q); upgrade this program", info.Name, info.format)
	}
	bucket, err := b.bucket(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, transfer)
	defer cancel()
	packed, err := bucket.GetBytes(ctx, info.Name)
	if err == nil {
		err = decode(bytes.NewReader(packed), each, m)
	}
	if err != nil {
		return fmt.Errorf("reading the rows of batch %s: %w", info.Name, err)
	}
	return nil
}

func decode(packed io.Reader, each func(id string), m *Manifest) error {
	const largest = 4 << 30 // above what the largest readable file becomes
	unpacker, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return err
	}
	defer unpacker.Close()
	text := bufio.NewReader(io.LimitReader(unpacker, largest))
	for {
		line, err := text.ReadSlice('\n')
		if err != nil {
			return err
		} else if len(line) == 1 {
			break
		}
		each(string(line[:len(line)-1]))
	}
	if m == nil {
		return nil
	}
	if err := json.NewDecoder(text).Decode(m); err != nil || m.Backlog != nil {
		return err
	}
	return errors.New("it holds no rows")
}
