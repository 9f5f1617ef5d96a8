package broker

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/mod/semver"

	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/pkg/fallback"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
	"example.com/reqfuse/pkg/sleep"
)

// BatchBucket is the object store for the files that batches came from.
const BatchBucket = "reqfuse_batches"

const (
	// formatKey is stream metadata: the version of what is stored there.
	formatKey = "reqfuse.format"
	format    = "1"
	// limitsKey is stream metadata: the limits that the config last gave.
	limitsKey = "reqfuse.limits"
)

// Provision creates whichever streams and buckets are missing. Any number of
// workers may call it at once. What exists is an operator's, and stays as it is.
func (b *Broker) Provision(ctx context.Context) error {
	if !b.serverIs("v2.11") {
		return fmt.Errorf("the NATS server is version %s; reqfuse needs 2.11 or later, to pause consumers", b.Conn.ConnectedServerVersion())
	}
	return b.Persist(ctx, func(ctx context.Context) error {
		if _, err := b.Client.JetStream().AccountInfo(ctx); err != nil {
			return err
		}
		for _, stream := range b.streams() {
			if err := b.ensureStream(ctx, stream); err != nil {
				return fmt.Errorf("stream %s: %w", stream.Name, err)
			}
		}
		if err := b.ensureBuckets(ctx); err != nil {
			return err
		}
		_, err := b.Client.ResultInfo(ctx)
		return err
	})
}

func (b *Broker) serverIs(version string) bool {
	return semver.Compare(semver.MajorMinor("v"+b.Conn.ConnectedServerVersion()), version) >= 0
}

// Persist repeats a step of starting up while the server is slow, or a cluster
// may still be electing leaders and spreading the news of a new stream.
func (b *Broker) Persist(ctx context.Context, try func(context.Context) error) error {
	const patience, eachTry = 30 * time.Second, 5 * time.Second
	for start := time.Now(); ; {
		tryCtx, cancel := context.WithTimeout(ctx, eachTry)
		err := try(tryCtx)
		cancel()
		clustered := b.Conn.ConnectedClusterName() != ""
		passing := clustered || errors.Is(err, context.DeadlineExceeded)
		noJetStream := errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount)
		switch {
		case err == nil:
			return nil
		case errors.Is(b.Conn.LastError(), nats.ErrPermissionViolation):
			return fmt.Errorf("this NATS user may not do a worker's job: %w", b.Conn.LastError())
		case noJetStream && (!clustered || time.Since(start) > eachTry):
			return errors.New("the NATS server or account has no JetStream; start the server with -js, or enable it for the account")
		case errors.Is(err, errFormat), time.Since(start) > patience, !passing && time.Since(start) > eachTry/5:
			return fmt.Errorf("preparing the NATS server: %w", err)
		}
		if !sleep.For(ctx, 200*time.Millisecond) {
			return ctx.Err()
		}
	}
}

// passing is the storage of what a private server does not keep.
func (b *Broker) passing() jetstream.StorageType {
	if b.private {
		return jetstream.MemoryStorage
	}
	return jetstream.FileStorage
}

// streams refuse new messages when full, all but the cache: the server's
// default would silently drop the oldest job or result.
func (b *Broker) streams() []jetstream.StreamConfig {
	c := b.cfg
	queue := jetstream.StreamConfig{
		Retention: jetstream.WorkQueuePolicy, Discard: jetstream.DiscardNew, MaxMsgs: c.Capacity.Jobs, Storage: b.passing(),
	}
	fresh, upgrades := queue, queue
	fresh.Name = jobs.JobStream // its subjects follow its consumers
	upgrades.Name, upgrades.Subjects = jobs.UpgradeStream, []string{jobs.UpgradePrefix + "*"}
	results := jetstream.StreamConfig{
		Name: jobs.ResultStream, Subjects: []string{jobs.ResultPrefix + ">"}, AllowDirect: true,
		Discard: jetstream.DiscardNew, MaxMsgs: c.Capacity.Results, MaxAge: c.Keep.Results,
	}
	cache := jetstream.StreamConfig{
		Name: fallback.CacheStream, Subjects: []string{fallback.CachePrefix + "*"}, AllowDirect: true,
		MaxMsgsPerSubject: 1, MaxMsgs: c.Capacity.Cache, MaxAge: c.Keep.Cache,
	}
	single := b.Conn.ConnectedClusterName() == ""
	if single && b.serverIs("v2.12") {
		cache.PersistMode = jetstream.AsyncPersistMode // a cache entry is not worth a sync
	}
	if single && b.serverIs("v2.15") { // an atomic batch there takes one sync, not one a message
		fresh.AllowAtomicPublish, results.AllowAtomicPublish = true, true
	}
	return []jetstream.StreamConfig{fresh, upgrades, results, cache}
}

var errFormat = errors.New("was written by a later reqfuse; upgrade this worker")

func (b *Broker) ensureStream(ctx context.Context, want jetstream.StreamConfig) error {
	js := b.Client.JetStream()
	limits := fmt.Sprint(want.MaxMsgs, " ", want.MaxAge)
	want.Replicas, want.Metadata = b.replicas(), map[string]string{formatKey: format, limitsKey: limits}
	stream, err := js.Stream(ctx, want.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		if stream, err = js.CreateStream(ctx, want); errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
			stream, err = js.Stream(ctx, want.Name)
		}
	}
	if err != nil {
		return err
	}
	have := stream.CachedInfo().Config
	if stored := have.Metadata[formatKey]; stored != "" && stored != format {
		return errFormat
	}
	if have.Discard != want.Discard || have.Retention != want.Retention || want.MaxAge == 0 && have.MaxAge != 0 {
		b.log.Warn().Str("stream", want.Name).Msg("its retention, discard policy or maximum age lets the server drop jobs or results")
	}
	// A start that merely lacks its usual config must not expire what that config kept.
	drops := uint64(want.MaxMsgs) < stream.CachedInfo().State.Msgs || want.MaxAge < have.MaxAge && b.cfg.Keep == config.Default().Keep
	switch applied := have.Metadata[limitsKey]; {
	case have.MaxMsgs == want.MaxMsgs && have.MaxAge == want.MaxAge && have.Replicas == want.Replicas:
	case b.embedded != nil && applied == fmt.Sprint(have.MaxMsgs, " ", have.MaxAge) && !drops:
		// The store is this worker's own, and nobody has edited its limits.
		have.MaxMsgs, have.MaxAge, have.Duplicates, have.Metadata[limitsKey] = want.MaxMsgs, want.MaxAge, 0, limits
		_, err = js.UpdateStream(ctx, have)
	default:
		b.log.Info().Str("stream", want.Name).Int64("max_msgs", have.MaxMsgs).Stringer("max_age", have.MaxAge).Int("replicas", have.Replicas).
			Msg("keeping the stream's own limits, not the config's; change them with `nats stream edit`")
	}
	return err
}

func (b *Broker) replicas() int {
	if b.embedded != nil {
		return 1
	}
	return b.cfg.NATS.Replicas
}

func (b *Broker) ensureBuckets(ctx context.Context) error {
	js := b.Client.JetStream()
	for _, bucket := range []jetstream.KeyValueConfig{
		// Some history, so that a watcher sees even a brief half-open state.
		{Bucket: resilience.BreakerBucket, History: 16, Storage: b.passing()},
		{Bucket: resilience.LedgerBucket},
		{Bucket: jobs.ControlBucket, TTL: b.cfg.Keep.Results, Storage: b.passing()},
	} {
		bucket.Replicas = b.replicas()
		_, err := js.KeyValue(ctx, bucket.Bucket)
		if errors.Is(err, jetstream.ErrBucketNotFound) {
			_, err = js.CreateKeyValue(ctx, bucket)
		}
		if err != nil {
			return fmt.Errorf("bucket %s: %w", bucket.Bucket, err)
		}
	}
	return b.ensureBatches(ctx)
}

// ensureBatches keeps the files of batches for as long as their results.
func (b *Broker) ensureBatches(ctx context.Context) error {
	js := b.Client.JetStream()
	results, err := b.Client.ResultInfo(ctx)
	if err != nil {
		return err
	}
	keep := results.Config.MaxAge
	stream, err := js.Stream(ctx, "OBJ_"+BatchBucket)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		_, err = js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: BatchBucket, TTL: keep, Replicas: b.replicas()})
	} else if err == nil && b.embedded != nil && stream.CachedInfo().Config.MaxAge != keep {
		cfg := stream.CachedInfo().Config
		cfg.MaxAge, cfg.Duplicates = keep, 0
		_, err = js.UpdateStream(ctx, cfg)
	}
	return err
}
