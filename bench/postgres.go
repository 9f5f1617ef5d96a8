package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"example.com/reqfuse/bench/peers/call"
)

// riverPeer is River on a private PostgreSQL cluster, with synchronous_commit on or off.
func riverPeer(commit string) contender {
	durability := map[string]string{"on": "every commit synced", "off": "synced within 0.6 s"}[commit]
	return contender{peerRiver, "River, synchronous_commit " + commit, durability, func(t *trial, p plan, providerURL string) (system, error) {
		s := &riverSystem{trial: t, plan: p, providerURL: providerURL}
		if err := s.boot(commit); err != nil {
			return nil, err
		}
		return s, s.migrate()
	}}
}

// findPostgres returns the folder of PostgreSQL's programs, which Debian keeps off the PATH, or "".
func findPostgres() string {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is valid
	if onPath, err := exec.LookPath("initdb"); err == nil {
		found = append(found, onPath)
	}
	if len(found) == 0 {
		return ""
	}
	return filepath.Dir(found[len(found)-1])
}

type riverSystem struct {
	*trial
	plan
	providerURL string
	server      *process
	database    string
	pool        *pgxpool.Pool
}

// boot makes a cluster that listens only on a socket in its own private folder.
func (s *riverSystem) boot(commit string) error {
	data := s.path("pg")
	owner, err := clusterOwner(data)
	if err != nil {
		return err
	}
	program := func(name string, args ...string) *exec.Cmd {
		cmd := s.command(filepath.Join(findPostgres(), name), slices.Concat([]string{"-D", data}, args)...)
		cmd.SysProcAttr.Credential = owner
		// On SIGQUIT the server takes its backends and shared memory with it.
		cmd.SysProcAttr.Pdeathsig = syscall.SIGQUIT
		cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGQUIT) }
		return cmd
	}
	if err := run(program("initdb", "--no-sync", "--auth=trust", "--username=bench", "--encoding=UTF8", "--locale=C")); err != nil {
		return err
	}
	s.server, err = s.start(program("postgres", "-h", "", "-k", data, "-p", "5432",
		"-c", "synchronous_commit="+commit, "-c", "shared_buffers=512MB", "-c", "max_wal_size=4GB", "-c", "jit=off"))
	if err != nil {
		return err
	}
	s.database = fmt.Sprintf("host='%s' port=5432 user=bench dbname=postgres sslmode=disable pool_max_conns=10", data)
	_, err = s.await(s.server, "ready to accept connections")
	return err
}

// clusterOwner makes the cluster's folder. PostgreSQL refuses to run as root,
// so root hands it to the user postgres; for anyone else the owner is nil.
func clusterOwner(dir string) (*syscall.Credential, error) {
	if err := os.Mkdir(dir, 0o700); err != nil || os.Geteuid() != 0 {
		return nil, err
	}
	account, err := user.Lookup("postgres")
	if err != nil {
		return nil, err
	}
	uid, uidErr := strconv.Atoi(account.Uid)
	gid, gidErr := strconv.Atoi(account.Gid)
	if err := errors.Join(uidErr, gidErr); err != nil {
		return nil, err
	}
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, os.Chown(dir, uid, gid)
}

func (s *riverSystem) migrate() (err error) {
	// Without sequential scans, a look for unfinished jobs does not read the finished ones.
	if s.pool, err = pgxpool.New(s.ctx, s.database+" enable_seqscan=off"); err != nil {
		return err
	}
	s.onClose(s.pool.Close)
	migrator, err := rivermigrate.New(riverpgxv5.New(s.pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(s.ctx, rivermigrate.DirectionUp, nil)
	return err
}

func (s *riverSystem) worker(int) *exec.Cmd {
	return s.command(s.bin(peerRiver), "-store", s.database, "-provider", s.providerURL,
		"-concurrency", strconv.Itoa(s.concurrency), "-cooldown", s.riverCooldown.String())
}

func (s *riverSystem) servers() []*process { return []*process{s.server} }

func (s *riverSystem) load(n int) error {
	client, err := river.NewClient(riverpgxv5.New(s.pool), &river.Config{})
	if err != nil {
		return err
	}
	for chunk := range chunks(n) {
		params := make([]river.InsertManyParams, len(chunk))
		for i, j := range chunk {
			params[i].Args = call.Job{ID: j.ID, Batch: j.Batch, Text: j.Text}
		}
		if _, err := client.InsertManyFast(s.ctx, params); err != nil {
			return err
		}
	}
	// The planner gets statistics, and the run does not pay for the loading.
	_, vacuumErr := s.pool.Exec(s.ctx, "VACUUM ANALYZE river_job")
	_, checkpointErr := s.pool.Exec(s.ctx, "CHECKPOINT")
	return cmp.Or(vacuumErr, checkpointErr)
}

func (s *riverSystem) finished(int) (done bool, err error) {
	const query = `SELECT NOT EXISTS (SELECT FROM river_job WHERE state IN ('running', 'available', 'retryable', 'scheduled'))`
	err = s.pool.QueryRow(s.ctx, query).Scan(&done)
	return done, err
}

func (s *riverSystem) outcomes(ids []string) (answered, lost int, err error) {
	const query = `SELECT count(*) FILTER (WHERE state = 'completed' AND metadata->'output' ? 'analysis'),
		count(*) FILTER (WHERE state IN ('discarded', 'cancelled'))
		FROM river_job WHERE args->>'id' IN (SELECT unnest($1::text[]))`
	err = s.pool.QueryRow(s.ctx, query, ids).Scan(&answered, &lost)
	return answered, lost, err
}
